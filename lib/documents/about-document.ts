import type { Change } from "@/lib/access/record-change";

/** An entry for the audit log, which an erasure finds by the document's id. */
export function aboutDocument({ id, title }: { id: string; title: string }, action: string, detail?: string): Change {
  return { area: "documents", action, subjectId: id, subject: title, detail };
}
