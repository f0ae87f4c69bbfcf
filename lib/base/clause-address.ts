/** A clause's permanent address, which opens its document at the clause, or at some of its words. */
export function clauseAddress(slug: string, clauseId: string, words?: { start: number; end: number }): string {
  return `/c/${slug}/clauses/${clauseId}${words ? `?words=${words.start}-${words.end}` : ""}`;
}
