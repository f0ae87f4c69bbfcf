import { type Called, sumTokens, type Tokens } from "@/lib/answers/ask-generator";
import { type Evidence, gather, productsOf } from "@/lib/answers/gather/gather";
import type { Generator } from "@/lib/answers/models";
import { type Fallback, OBJECTIONS } from "@/lib/answers/record/answer-record";
import type { Setup } from "@/lib/answers/setup";
import { tidy } from "@/lib/answers/understand/by-generator";
import type { Plan, Understanding } from "@/lib/answers/understand/understand";
import { leaveLine } from "@/lib/platform/serving/admit";
import { readSettings } from "@/lib/workspaces/settings";
import type { Composed, Composition } from "./composition";
import { askWhichProduct } from "./own-replies";
import { composeQuoted } from "./quoted/compose-quoted";
import { askPicker, askWriter, type Brief, type Picked, type Written } from "./written/ask-writer";
import { describeLines, numberLines } from "./written/number-lines";
import { readPicked, readWritten } from "./written/read-reply";

type Planned = Understanding & { plan: Plan };
type Attempt = { evidence: Evidence; hasLooked?: true; isHalved?: true; rejected?: Brief["rejected"] };

const MOST_OPENED = 3;
const NO_ACCOUNTS =
  "You cannot see or change accounts, and they are told so. Answer only if the lines say how to get this very thing done.";

/**
 * Composing with a generator, which writes or, where it may not, picks quotes. It may look once more, and a model with a
 * small context is given half. When it gives nothing usable, `withoutIt` composes the reply.
 */
export async function composeByGenerator(
  understood: Planned,
  found: Evidence,
  setup: Setup & { generator: Generator },
  withoutIt: (why: Fallback, tokens?: Tokens) => Promise<Composition>,
): Promise<Composed> {
  const { reader, query, intent, language, plan } = understood;
  const curated = found.passages.filter((passage) => passage.curated);
  const rivals = curated.map((passage) => productsOf(found, passage)).filter((tags) => tags.length > 0);
  if (!reader.product && rivals.some((tags) => !tags.some((tag) => rivals[0]?.includes(tag))))
    return askWhichProduct(understood, found, [...new Set(rivals.flat())].sort());
  // The business chose these words, so no generator rewrites them.
  if (curated[0]?.curated === "whole")
    return { ...composeQuoted([], found, language), findings: { fallback: "curated" } };

  const { generator, rules, send } = setup;
  const { strictness } = await readSettings(reader);
  const whyQuoted = whyNotWritten(understood, found, setup);
  const context = {
    meaning: plan.question,
    language,
    today: reader.today,
    level: plan.level ?? undefined,
    note: intent === "record" ? NO_ACCOUNTS : undefined,
    alreadySaid: curated.map(({ text }) => text).join("\n") || undefined,
  };
  const attempt = async (state: Attempt): Promise<Composed> => {
    const { evidence, hasLooked, isHalved, rejected } = state;
    const lines = numberLines(evidence);
    const mayLook = !hasLooked && !isHalved && !rejected;
    const sources = describeLines(lines, evidence);
    const brief = {
      query,
      sources,
      context,
      mayLook,
      strictness,
      rejected,
      tone: rules?.tone,
      guidance: rules?.guidance,
    };
    const called: Called<Written | Picked> = lines.length
      ? await (whyQuoted ? askPicker : askWriter)(generator, brief)
      : {
          value: { lines: [], partial: false, choices: [], also: [], person: false, search: null, open: [] },
          tokens: sumTokens(),
        };
    const withCost = (next: Composed): Composed => ({ ...next, tokens: sumTokens(called.tokens, next.tokens) });
    if (called.failure === "too-long" && !isHalved) {
      const passages = evidence.passages.slice(0, Math.ceil(evidence.passages.length / 3));
      return withCost(await attempt({ ...state, evidence: { ...evidence, passages }, isHalved: true }));
    }
    if (!called.value) return withoutIt(called.failure, called.tokens);

    const { value } = called;
    const search = tidy(value.search ?? "", 400);
    const opened = value.open.flatMap((id) => lines[id - 1] ?? []).slice(0, MOST_OPENED);
    if (mayLook && (search || opened.length)) {
      const named = opened.map(({ passage, clause }) => ({ readingId: passage.readingId, ordinal: clause.ordinal }));
      const searches = [...(search ? [search] : []), ...plan.searches];
      const wider = { ...plan, searches, named: [...named, ...plan.named], whole: plan.whole || named.length > 0 };
      return withCost(await attempt({ evidence: await gather({ ...understood, plan: wider }), hasLooked: true }));
    }
    const reading = { understood, evidence, lines, findings: { lookedAgain: hasLooked } };
    if ("lines" in value) {
      const fallback = whyQuoted === "chosen" ? null : whyQuoted;
      return withCost(readPicked(value, { ...reading, findings: { ...reading.findings, fallback } }));
    }
    const repair = (objections: (keyof typeof OBJECTIONS | null)[]): Promise<Composed> => {
      const told = value.sentences.map(({ text }, at) => ({
        text,
        objection: objections[at] ? OBJECTIONS[objections[at]] : null,
      }));
      return attempt({ ...state, rejected: told });
    };
    return withCost(readWritten(value, reading, { repair: rejected ? undefined : repair, withoutIt }));
  };
  if (!whyQuoted) send?.({ type: "stage", stage: "writing" });
  leaveLine();
  return attempt({ evidence: found });
}

/** No sentence goes out unjudged, or from a model that has not earned it. */
function whyNotWritten(
  { language }: Planned,
  { passages }: Evidence,
  { generator, judge, rules }: Setup,
): Fallback | "chosen" | null {
  if (rules?.quotesOnly) return "chosen";
  if (!generator?.mayWrite) return "may-not-write";
  if (!judge) return "no-judge";
  return [language, passages[0]?.language ?? "en"].every(judge.reads) ? null : "language";
}
