/** The edition in the viewer, at one of its clauses if that is given. */
export function editionAddress(slug: string, documentId: string, editionId: string, clauseId?: string): string {
  return `/admin/${slug}/documents/${documentId}/editions/${editionId}${clauseId ? `?clause=${clauseId}` : ""}`;
}
