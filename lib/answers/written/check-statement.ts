import { type Finding, verifyClaim } from "@/lib/answers/checks/verify-claim";
import { headingsOf, wordingOf } from "@/lib/answers/checks/wording-of";
import { splitPassage } from "@/lib/answers/compose/quoted/split-passage";
import type { Quote } from "@/lib/answers/draft";
import { leavesFrom } from "@/lib/answers/gather/find-ties";
import type { Evidence } from "@/lib/answers/gather/gather";
import type { Judge, Ruling } from "@/lib/answers/judge/judge";
import type { Objection } from "@/lib/answers/record/answer-record";
import type { Passage, Query } from "@/lib/search/passage";
import { findSupport } from "./find-support";
import { isBareVerdict, type Statement } from "./read-statements";

export type Verdict = {
  objection: Objection | null;
  /** They carry the statement or, when there is an objection, can stand in for it. */
  quotes: Quote[];
  /** One for each time that the judge was asked, the deciding one last. */
  rulings: Ruling[];
  /** The sources that do support it, when those that it cited do not. */
  repointedTo?: number[];
};

/** What another passage could mend. */
const MAY_BE_MISCITED: Finding["objection"][] = ["figure", "quotation", "link", "unsupported"];

/** Resolves a statement's citations among this turn's passages, checks it against them, and narrows them. */
export async function checkStatement(
  statement: Statement,
  evidence: Evidence,
  query: Query,
  judge: Judge,
): Promise<Verdict> {
  const { passages } = evidence;
  const { sources, leadIns } = statement;
  // An item says nothing, or the opposite, without its lead-in.
  const text = [...leadIns, statement.text].join(" ");
  const cited = sources.flatMap((id) => passages[id - 1] ?? []);
  // Reading every passage costs more than all the rest, and a sentence that passes has no need of it.
  const nearest = (): Quote[] => findSupport(text, passages);
  if (!sources.length || cited.length < sources.length)
    return {
      objection: sources.length ? "unknown-citation" : "no-citation",
      quotes: nearest().slice(0, 1),
      rulings: [],
    };
  if (isBareVerdict(text)) return { objection: "bare-verdict", quotes: narrow(text, cited), rulings: [] };

  const verify = async (against: Passage[]): Promise<Verdict> => {
    const quotes = narrow(text, against);
    if (isAmended(against, quotes, evidence)) return { objection: "amended", quotes, rulings: [] };
    const { objection, ruling } = await verifyClaim({ text, ...claimOn(against, query) }, judge);
    return { objection, quotes, rulings: ruling ? [ruling] : [] };
  };
  const first = await verify(cited);
  if (!MAY_BE_MISCITED.some((each) => each === first.objection)) return first;
  const others = [...new Set(nearest().map(({ passage }) => passage))];
  if (others.every((each) => cited.includes(each))) return first;
  const second = await verify(others);
  const rulings = [...first.rulings, ...second.rulings];
  if (second.objection) return { ...first, rulings };
  return { ...second, rulings, repointedTo: others.map((passage) => passages.indexOf(passage) + 1) };
}

/** A translation or a free paraphrase shares no words with its source, which is then cited whole. */
function narrow(text: string, cited: Passage[]): Quote[] {
  const support = findSupport(text, cited);
  return support.length ? support : cited.flatMap(splitPassage);
}

/** Whether it rests on words that an amendment changes, without resting on the amendment too. */
function isAmended(cited: Passage[], quotes: Quote[], { ties }: Evidence): boolean {
  return ties.some(
    (tie) => tie.kind === "amends" && !cited.includes(tie.to) && quotes.some((quote) => leavesFrom(tie, quote)),
  );
}

function claimOn(cited: Passage[], { question, history = [] }: Query): Omit<Parameters<typeof verifyClaim>[0], "text"> {
  const clauses = cited.flatMap(({ excerpts }) => excerpts.map(({ clause }) => clause));
  const earlier = history.filter(({ role }) => role === "user").slice(-3);
  return {
    evidence: cited.map(wordingOf).join("\n\n"),
    headings: [...new Set(cited.map(headingsOf))].join("\n"),
    names: [...cited.map(({ title }) => title), ...clauses.flatMap(({ path, label }) => [...path, label])].join("\n"),
    question: [...earlier.map(({ content }) => content), question].join("\n"),
  };
}
