import type { Citation } from "@/lib/answers/answer";

/** "Home policy, edition 2, 4.2, page 7", for a transcript. A clause may have no label, and a document no pages. */
export function namePlace({ title, edition, label, page }: Citation): string {
  return [title, `edition ${edition.number}`, label, page && `page ${page}`].filter(Boolean).join(", ");
}
