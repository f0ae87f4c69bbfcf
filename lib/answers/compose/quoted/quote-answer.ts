import { type Draft, overlaps, type Quote, wordsIn } from "@/lib/answers/draft";
import { leavesFrom } from "@/lib/answers/gather/find-ties";
import { type Evidence, isOwn } from "@/lib/answers/gather/gather";
import { optionalHeading } from "@/lib/clauses/optional-heading";
import { layOut } from "./lay-out";
import { nearestWords } from "./nearest-words";
import { withContext } from "./with-context";

type Place = { quotes: Quote[]; reason?: Draft["reason"] };

/**
 * Puts the chosen places in order. The customer's own document and an amendment lead, since they can take away what the
 * wording gives, and cover that the customer may not have comes last. Two places that disagree come before all.
 */
export function quoteAnswer(chosen: Quote[][], evidence: Evidence, disagreement: Quote[] | null): Draft[] {
  const { question, ties } = evidence;
  // Where the standard cover answers, what an add-on leaves out would only read as its exclusion.
  const isCovered = chosen.some(
    (quotes) => !isOptional(quotes) && quotes.some(({ clause }) => clause.stance === "covered"),
  );
  const isBeside = (quotes: Quote[]): boolean =>
    isCovered && isOptional(quotes) && quotes.every(({ clause }) => clause.stance === "excluded");
  const found = chosen
    .filter((quotes) => !isBeside(quotes))
    .map((quotes): Place => {
      const isTheirs = quotes.some(({ passage }) => isOwn(evidence, passage));
      return { quotes, reason: isTheirs ? "own" : undefined };
    });
  const amendments = ties
    .filter((tie) => tie.kind === "amends" && chosen[0]?.some((quote) => leavesFrom(tie, quote)))
    .map((tie): Place => ({ quotes: withContext(nearestWords(question, tie.to, tie)), reason: "amends" }));
  const turnOf = ({ quotes, reason }: Place): number => (reason ? 0 : isOptional(quotes) ? 2 : 1);
  const places: Place[] = [
    ...(disagreement ?? []).map((quote) => ({ quotes: withContext([quote]) })),
    ...[...amendments, ...found].sort((a, b) => turnOf(a) - turnOf(b)),
  ];

  const shown: Quote[] = [];
  // Two documents may hold the very same sentence.
  const isNew = (quote: Quote): boolean => !shown.some((other) => overlaps(other, quote) || isSame(other, quote));
  return places.flatMap(({ quotes, reason }) => {
    const unsaid = quotes.some(isNew) ? quotes.filter((quote) => !shown.some((other) => overlaps(other, quote))) : [];
    shown.push(...unsaid);
    return layOut(unsaid, "answer", reason);
  });
}

function isOptional([first]: Quote[]): boolean {
  return optionalHeading(first?.clause.path ?? []) !== undefined;
}

function isSame(a: Quote, b: Quote): boolean {
  return (
    a.passage.documentId !== b.passage.documentId && a.clause.leadIn === b.clause.leadIn && wordsIn(a) === wordsIn(b)
  );
}
