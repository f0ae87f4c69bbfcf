import { pageAt } from "@/lib/answers/citations/page-at";
import type { Quote } from "@/lib/answers/draft";

/** Makes one quote of sentences that follow each other in one paragraph and begin on one page. */
export function joinQuotes(quotes: Quote[]): Quote[] {
  const joined: Quote[] = [];
  for (const clauseId of new Set(quotes.map(({ clause }) => clause.id))) {
    let last: Quote | undefined;
    for (const quote of quotes.filter(({ clause }) => clause.id === clauseId).sort((a, b) => a.start - b.start)) {
      const { clause, start, end } = quote;
      if (
        last &&
        /^ *$/.test(clause.text.slice(last.end, start)) &&
        pageAt(clause, last.start) === pageAt(clause, start)
      ) {
        last.end = Math.max(last.end, end);
      } else {
        last = { ...quote };
        joined.push(last);
      }
    }
  }
  return joined;
}
