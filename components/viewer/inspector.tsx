"use client";

import { type ReactNode, useMemo } from "react";
import type { ViewedClause, ViewedDocument } from "@/lib/documents/viewer/view";
import { DocumentViewer } from "./document-viewer";
import { type ExcludeAction, InspectedClauses } from "./inspected-clauses";
import { PageWarnings } from "./page-warnings";
import { viewerClient } from "./viewer-client";

type InspectorProps = { document: ViewedDocument; start?: ViewedClause; exclude?: ExcludeAction };

/** The console's view of an edition: what was understood, beside the page. An agent gets no `exclude`. */
export function Inspector({ document, start, exclude }: InspectorProps): ReactNode {
  const client = useMemo(() => viewerClient({ memberOf: document.slug }), [document.slug]);
  return (
    <DocumentViewer
      client={client}
      document={document}
      start={start && { clause: start }}
      aside={({ position, showPage }) => (
        <section
          aria-label="What was understood"
          className="flex @max-2xl:h-2/5 @2xl:w-[38%] shrink-0 flex-col @2xl:border-e @max-2xl:border-t"
        >
          <InspectedClauses position={position} exclude={exclude} />
          <PageWarnings pages={document.pages} onPage={showPage} />
        </section>
      )}
    />
  );
}
