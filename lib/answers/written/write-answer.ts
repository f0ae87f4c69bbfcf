import { joinQuotes } from "@/lib/answers/compose/quoted/join-quotes";
import { layOut } from "@/lib/answers/compose/quoted/lay-out";
import { withContext } from "@/lib/answers/compose/quoted/with-context";
import { type Draft, overlaps, type Quote } from "@/lib/answers/draft";
import type { Evidence } from "@/lib/answers/gather/gather";
import type { Judge } from "@/lib/answers/judge/judge";
import type { Generator } from "@/lib/answers/models";
import { type Fallback, type Notes, noteRuling } from "@/lib/answers/record/answer-record";
import type { Query } from "@/lib/search/passage";
import { checkStatement, type Verdict } from "./check-statement";
import { cutSentences } from "./cut-sentences";
import { makePrompt, SILENT } from "./make-prompt";
import { mapAhead } from "./map-ahead";
import { readStatements, type Statement } from "./read-statements";
import { GeneratorFailure, streamTokens } from "./stream-tokens";

type Writer = { generator: Generator; judge: Judge; tone?: string };
export type Ending = "written" | "silent" | Fallback;

/**
 * Yields each written sentence once it has passed its checks, and the clause's own words for one that has not.
 * Nothing is yielded until a sentence has passed, since without one the whole answer is better quoted.
 */
export async function* writeAnswer(
  query: Query,
  evidence: Evidence,
  writer: Writer,
  notes: Notes,
): AsyncGenerator<Draft, Ending> {
  const statements = readStatements(cutSentences(tokensFor(query, evidence, writer, notes)));
  const checked = mapAhead(statements, async (statement) => ({
    statement,
    verdict: statement.text.includes(SILENT) ? null : await checkStatement(statement, evidence, query, writer.judge),
  }));
  const waiting: Draft[] = [];
  const stoodIn: Quote[] = [];
  let [hasPassed, isSilent] = [false, false];
  /** The last thing said, unless that was a quote. */
  let last: Statement | null = null;
  try {
    for await (const { statement, verdict } of checked) {
      if (verdict) noteCheck(notes, statement, verdict);
      isSilent ||= !verdict;
      if (!verdict || (isSilent && !hasPassed)) continue;
      if (verdict.objection) {
        const unsaid = withContext(verdict.quotes).filter((quote) => !stoodIn.some((said) => overlaps(said, quote)));
        stoodIn.push(...unsaid);
        waiting.push(...layOut(unsaid, "answer"));
        if (unsaid.length) last = null;
      } else {
        waiting.push(...draftsOf(statement, joinQuotes(verdict.quotes), last));
        [hasPassed, last] = [true, statement];
      }
      if (hasPassed) yield* waiting.splice(0);
    }
  } catch (error) {
    if (error instanceof GeneratorFailure) return error.fallback;
    throw error;
  }
  return hasPassed ? "written" : isSilent ? "silent" : "nothing-usable";
}

/** A model whose context is too small for all the passages is given the better half. It refuses before its first token. */
async function* tokensFor(
  query: Query,
  { passages }: Evidence,
  { generator, tone }: Writer,
  notes: Notes,
): AsyncGenerator<string> {
  try {
    yield* streamTokens(generator, makePrompt(query, passages, tone), notes);
  } catch (error) {
    if (!(error instanceof GeneratorFailure) || error.fallback !== "too-long" || passages.length < 2) throw error;
    yield* streamTokens(generator, makePrompt(query, passages.slice(0, passages.length >> 1), tone), notes);
  }
}

/** A lead-in is said with the first of its items that passes, and again after a quote has come between. */
function draftsOf({ text, kind, opens, leadIns }: Statement, quotes: Quote[], last: Statement | null): Draft[] {
  const unsaid = leadIns.join() === last?.leadIns.join() ? [] : leadIns;
  const parts = [...unsaid.map((words) => ({ text: words, kind: "lead-in" as const })), { text, kind }];
  const isNewParagraph = opens || !last || unsaid.length > 0;
  return parts.map((part, at) => ({
    ...part,
    section: "answer",
    quoted: false,
    quotes,
    opens: at === 0 && isNewParagraph,
  }));
}

function noteCheck(
  notes: Notes,
  { text, sources, leadIns }: Statement,
  { objection, rulings, repointedTo }: Verdict,
): void {
  for (const ruling of rulings) noteRuling(notes, ruling);
  const deciding = objection ? rulings[0] : rulings.at(-1);
  notes.record.checks.push({ sources, objection, score: deciding?.score ?? null, repointedTo });
  if (objection) notes.withheld.push({ text: [...leadIns, text].join(" "), reason: objection });
}
