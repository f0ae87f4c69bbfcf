import { type ReactNode, useMemo, useRef, useState } from "react";
import { explain } from "@/components/chat/request";
import { useWording } from "@/components/chat/use-wording";
import { Notice } from "@/components/ui/notice";
import type { ViewedDocument } from "@/lib/documents/viewer/view";
import { DocumentActions } from "./document-actions";
import { FlowView } from "./flow-view";
import { FocusBar } from "./focus-bar";
import { PagedView, type PagedViewHandle } from "./paged-view";
import { Toolbar } from "./toolbar";
import type { ViewerClient } from "./viewer-client";
import { ViewerHeader } from "./viewer-header";
import { type Focus, type Viewing, ViewingContext } from "./viewing";

/** `position` is the page being read, or the clause's ordinal in a document without pages. */
type Place = { position: number; showPage: (page: number) => void };

type DocumentViewerProps = {
  client: ViewerClient;
  document: ViewedDocument;
  start?: Focus;
  onClose?: () => void;
  /** Stands beside the document, and may call `useViewing`. */
  aside?: (place: Place) => ReactNode;
};

export function DocumentViewer({ client, document, start, onClose, aside }: DocumentViewerProps): ReactNode {
  const wording = useWording();
  const isPaged = document.pages.length > 0;
  const [trail, setTrail] = useState(start ? [start] : []);
  const [position, setPosition] = useState(isPaged ? (start?.clause.page ?? 1) : 0);
  const [zoom, setZoom] = useState(1);
  const [error, setError] = useState<unknown>();
  const pages = useRef<PagedViewHandle>(null);
  const body = useRef<HTMLDivElement>(null);
  const following = useRef<string>(undefined);
  const focus = trail.at(-1);
  const showPage = (page: number): void => pages.current?.showPage(page);
  const returnTo = (length: number): void => setTrail(trail.slice(0, length).map((step) => ({ ...step })));

  const viewing = useMemo<Viewing>(() => {
    async function follow(clauseId: string): Promise<void> {
      following.current = clauseId;
      setError(undefined);
      const { clause } = await client.open(clauseId);
      if (following.current !== clauseId) return;
      setTrail((steps) => [...steps, { clause }]);
      focusText(body.current);
    }
    return {
      client,
      document,
      focus,
      follow: (clauseId) => void follow(clauseId).catch(setError),
      select: (clause) => setTrail([{ clause }]),
    };
  }, [client, document, focus]);

  const { publication } = document.edition;
  const notes = [
    document.retired && wording.viewer.retired,
    publication !== "published" && wording.viewer.publications[publication],
  ].filter(Boolean);

  return (
    <ViewingContext value={viewing}>
      <div className="@container flex h-full min-h-0 flex-col">
        <ViewerHeader title={document.title} detail={wording.edition(document.edition)} onClose={onClose}>
          <DocumentActions onError={setError} />
        </ViewerHeader>
        <div className="flex min-h-0 flex-1 @max-2xl:flex-col-reverse">
          {aside?.({ position, showPage })}
          <div ref={body} className="@container flex min-h-0 min-w-0 flex-1 flex-col">
            <Toolbar page={position} onPage={showPage} zoom={zoom} onZoom={setZoom} />
            {notes.length > 0 && (
              <Notice tone="warning" className="rounded-none! text-xs leading-5">
                {notes.join(" ")}
              </Notice>
            )}
            {error !== undefined && (
              <Notice tone="danger" className="rounded-none!">
                {explain(error, wording)}
              </Notice>
            )}
            {isPaged ? (
              <PagedView ref={pages} zoom={zoom} onZoom={setZoom} onPage={setPosition} />
            ) : (
              <FlowView zoom={zoom} onOrdinal={setPosition} />
            )}
            {focus && (
              <FocusBar
                focus={focus}
                previous={trail.at(-2)}
                onShow={() => returnTo(trail.length)}
                onBack={() => {
                  returnTo(trail.length - 1);
                  focusText(body.current);
                }}
              />
            )}
          </div>
        </div>
      </div>
    </ViewingContext>
  );
}

/** The link that was followed goes away with its page or its clause, and would take the keyboard's place with it. */
function focusText(body: HTMLElement | null): void {
  body?.querySelector("section")?.focus({ preventScroll: true });
}
