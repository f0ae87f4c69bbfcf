import { type ReactNode, useCallback, useEffect, useMemo, useRef } from "react";
import { Button } from "@/components/ui/button";
import { Failure } from "./failure";
import type { Source } from "./sources";
import { useLoad } from "./use-load";
import { wording } from "./wording";

type SourcePaneProps = { source: Source; token: string; onClose: () => void };

const importViewer = (): Promise<typeof import("@/components/viewer/clause-viewer")> =>
  import("@/components/viewer/clause-viewer");

/** The cited document: beside the chat on a wide screen, and over it on a narrow one. */
export function SourcePane({ source, token, onClose }: SourcePaneProps): ReactNode {
  const pane = useRef<HTMLElement>(null);
  const { value: loaded, error, reload } = useLoad(importViewer);
  const accesses = useCallback(() => [{ token }], [token]);
  const target = useMemo(() => {
    const { clauseId, start, end } = source.citation;
    return { clauseId, words: { start, end } };
  }, [source]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: each citation that is opened takes the focus
  useEffect(() => pane.current?.focus(), [source]);

  return (
    <section
      ref={pane}
      aria-label={wording.viewer.document}
      tabIndex={-1}
      // A popover that closes on Escape has claimed the key.
      onKeyDown={(event) => event.key === "Escape" && !event.defaultPrevented && onClose()}
      className="min-w-0 overflow-hidden bg-panel outline-none max-lg:absolute max-lg:inset-0 lg:flex-[6] lg:rounded-2xl lg:border"
    >
      {loaded && <loaded.ClauseViewer accesses={accesses} target={target} onClose={onClose} />}
      {error !== undefined && (
        <div className="space-y-3 p-4">
          <Failure message={wording.errors.offline} onRetry={reload} />
          <Button onClick={onClose}>{wording.viewer.back}</Button>
        </div>
      )}
    </section>
  );
}
