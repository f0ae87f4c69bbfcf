import { figureFinder } from "@/lib/answers/checks/find-figure";
import { readFigures } from "@/lib/answers/checks/read-figures";
import { splitPassage } from "@/lib/answers/compose/quoted/split-passage";
import { type Quote, wordsIn } from "@/lib/answers/draft";
import { keyTerms, sharedTerms } from "@/lib/answers/key-terms";
import type { Passage } from "@/lib/search/passage";

/** A figure says more about where a sentence came from than a word does. */
const FIGURE_WEIGHT = 3;
/** One word in common may be chance. */
const LEAST_GAIN = 2;

/** The fewest sentences of the passages that hold a statement's words and figures, the most telling first. */
export function findSupport(statement: string, passages: Passage[]): Quote[] {
  const figures = readFigures(statement);
  const candidates = passages.flatMap((passage) => {
    const wanted = keyTerms(statement, passage.language);
    return splitPassage(passage).map((quote) => {
      const words = `${quote.clause.heading ?? ""}\n${wordsIn(quote)}`;
      const stated = figures.length ? figures.filter(figureFinder(words)) : [];
      const held = [...sharedTerms(wanted, keyTerms(words, passage.language)), ...stated];
      return { quote, held };
    });
  });
  const covered = new Set<unknown>();
  const gainOf = ({ held }: (typeof candidates)[number]): number =>
    held.reduce((sum, each) => sum + (covered.has(each) ? 0 : typeof each === "string" ? 1 : FIGURE_WEIGHT), 0);
  const support: Quote[] = [];
  for (;;) {
    const [best] = candidates.toSorted((a, b) => gainOf(b) - gainOf(a));
    if (!best || gainOf(best) < LEAST_GAIN) return support;
    support.push(best.quote);
    for (const each of best.held) covered.add(each);
  }
}
