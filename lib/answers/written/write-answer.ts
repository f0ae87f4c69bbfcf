import type { Fallback, Notes, Objection } from "@/lib/answers/answer-record";
import { type Draft, overlaps, type Quote } from "@/lib/answers/draft";
import type { Generator } from "@/lib/answers/models";
import { joinQuotes } from "@/lib/answers/quoted/join-quotes";
import { layOut } from "@/lib/answers/quoted/lay-out";
import { withContext } from "@/lib/answers/quoted/with-context";
import type { Passage, Query } from "@/lib/search/passage";
import { checkStatement } from "./check-statement";
import { cutSentences } from "./cut-sentences";
import { makePrompt, SILENT } from "./make-prompt";
import { readStatements } from "./read-statements";
import { GeneratorFailure, streamTokens } from "./stream-tokens";

export type Ending = "written" | "silent" | Fallback;

/**
 * Yields each written sentence once it has passed its checks, and the clause's own words for one that has not.
 * Nothing is yielded until a sentence has passed, since without one the whole answer is better quoted.
 */
export async function* writeAnswer(
  query: Query,
  passages: Passage[],
  generator: Generator,
  notes: Notes,
): AsyncGenerator<Draft, Ending> {
  const tokens = streamTokens(generator, makePrompt(query, passages), notes);
  const waiting: Draft[] = [];
  const stoodIn: Quote[] = [];
  let [hasPassed, isOrphaned, followsQuote] = [false, false, false];
  let isSilent = false;
  try {
    for await (const statement of readStatements(cutSentences(tokens))) {
      const { text, sources, kind, opens } = statement;
      if (text.includes(SILENT)) isSilent = true;
      if (isSilent && (!hasPassed || text.includes(SILENT))) continue;
      const verdict = checkStatement(statement, passages, query);
      // Without its "We do not cover:", an item would read as cover.
      const objection: Objection | null =
        verdict.objection ?? (isOrphaned && kind !== "statement" ? "lead-in-withheld" : null);
      if (kind !== "item") isOrphaned = kind === "lead-in" && objection !== null;
      notes.record.checks.push({ sources, objection });
      if (objection) {
        notes.withheld.push({ text, reason: objection });
        const unsaid = withContext(verdict.quotes).filter((quote) => !stoodIn.some((said) => overlaps(said, quote)));
        stoodIn.push(...unsaid);
        waiting.push(...layOut(unsaid, "answer"));
        followsQuote ||= unsaid.length > 0;
      } else {
        const quotes = joinQuotes(verdict.quotes);
        waiting.push({ text, kind, section: "answer", quoted: false, quotes, opens: opens || followsQuote });
        [hasPassed, followsQuote] = [true, false];
      }
      if (hasPassed) yield* waiting.splice(0);
    }
  } catch (error) {
    if (error instanceof GeneratorFailure) return error.fallback;
    throw error;
  }
  return hasPassed ? "written" : isSilent ? "silent" : "nothing-usable";
}
