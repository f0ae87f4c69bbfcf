import type { Page } from "@/lib/formats/block";
import type { Clause, Link } from "./clause";

/** The clause graph of one document. */
export function linkClauses(clauses: Clause[], _pages: Page[]): Link[] {
  const byLabel = new Map<string, number>();
  const byTerm = new Map<string, number>();
  clauses.forEach(({ label, text, bodyStart }, index) => {
    if (!byLabel.has(label)) byLabel.set(label, index);
    const term = /^["“](\p{L}+)["”] means/u.exec(text.slice(bodyStart))?.[1];
    if (term) byTerm.set(term, index);
  });
  return clauses.flatMap(({ text }, from) =>
    [...text.matchAll(/(?:clause|section) (\d+(?:\.\d+)*)|\p{L}+/gu)].flatMap((match): Link[] => {
      const to = match[1] ? byLabel.get(match[1]) : byTerm.get(match[0]);
      const span = { start: match.index, end: match.index + match[0].length };
      return to === undefined || to === from ? [] : [{ from, to, kind: match[1] ? "refers" : "defines", span }];
    }),
  );
}
