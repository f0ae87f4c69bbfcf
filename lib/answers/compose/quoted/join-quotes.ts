import { pageAt } from "@/lib/answers/citations/page-at";
import type { Quote } from "@/lib/answers/draft";

/** Puts quotes in reading order, and makes one of sentences that follow each other in one paragraph and on one page. */
export function joinQuotes(quotes: Quote[]): Quote[] {
  const readings = quotes.map(({ passage }) => passage.readingId);
  const placeOf = ({ passage }: Quote): number => readings.indexOf(passage.readingId);
  const ordered = quotes.toSorted(
    (a, b) => placeOf(a) - placeOf(b) || a.clause.ordinal - b.clause.ordinal || a.start - b.start,
  );
  const joined: Quote[] = [];
  for (const quote of ordered) {
    const last = joined.at(-1);
    if (last && continues(last, quote)) last.end = Math.max(last.end, quote.end);
    else joined.push({ ...quote });
  }
  return joined;
}

function continues(first: Quote, { clause, start }: Quote): boolean {
  return (
    first.clause.id === clause.id &&
    /^ *$/.test(clause.text.slice(first.end, start)) &&
    pageAt(clause, first.start) === pageAt(clause, start)
  );
}
