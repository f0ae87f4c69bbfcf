import type { Aside, Composition, Findings, Statement, Unchecked } from "@/lib/answers/compose/composition";
import { findDisagreement } from "@/lib/answers/compose/find-disagreement";
import { askWhichProduct, leaveToPerson, say, sayNotFound } from "@/lib/answers/compose/own-replies";
import { composeQuoted } from "@/lib/answers/compose/quoted/compose-quoted";
import { joinQuotes } from "@/lib/answers/compose/quoted/join-quotes";
import { layOut } from "@/lib/answers/compose/quoted/lay-out";
import { withContext } from "@/lib/answers/compose/quoted/with-context";
import { sayCurated } from "@/lib/answers/compose/say-curated";
import { type Draft, overlaps, ownSentence, type Quote } from "@/lib/answers/draft";
import { type Evidence, productsOf } from "@/lib/answers/gather/gather";
import { ownWords } from "@/lib/answers/own-words";
import type { Fallback } from "@/lib/answers/record/answer-record";
import { tidy } from "@/lib/answers/understand/by-generator";
import type { Understanding } from "@/lib/answers/understand/understand";
import { groupBy } from "@/lib/base/group-by";
import type { Picked, Written } from "./ask-writer";

/** A reply with more is no short answer, and each sentence costs a call to the judge. */
const MOST_SENTENCES = 14;
const MOST_LINES = 30;
const MOST_OFFERED = { also: 3, followUps: 3, choices: 4 };

type Reading = { understood: Understanding; evidence: Evidence; lines: Quote[]; findings: Findings };
type Ways = Pick<Unchecked, "repair"> & { withoutIt(why: Fallback): Promise<Composition> };

/** The reply that a generator's choice of lines makes. */
export function readPicked(picked: Picked, reading: Reading): Composition {
  const { understood, evidence } = reading;
  const quotes = resolve(picked.lines, reading);
  const missing = picked.partial ? ownWords(understood.language).notFoundRest : undefined;
  const hasLead = quotes.length > 0 || evidence.passages.some(({ curated }) => curated);
  const composed = hasLead
    ? frame(quoteLines(quotes, reading), picked, reading, missing ? [ownSentence(missing)] : [])
    : leadless(picked, reading);
  return { ...composed, findings: { ...composed.findings, ...reading.findings } };
}

/** What a generator wrote, ready to be checked. */
export function readWritten(written: Written, reading: Reading, ways: Ways): Unchecked {
  const { understood, evidence, lines } = reading;
  const words = ownWords(understood.language);
  const statements = written.sentences.map(({ text, kind, lines: ids }): Statement => {
    return { text: plain(text), kind, quotes: [...new Set(ids)].slice(0, MOST_LINES).map((id) => lines[id - 1]) };
  });
  const cited = statements.flatMap(({ quotes }) => quotes.flatMap((quote) => quote ?? []));
  const isProducts = productsIn(written, evidence).length > 0;
  const choices = isProducts ? [] : written.choices.slice(0, MOST_OFFERED.choices).map(plain);
  const next = written.followUps.filter(({ line }) => lines[line - 1]).slice(0, MOST_OFFERED.followUps);
  const asideOf = (words: (string | null)[], quotes?: Quote[]): Aside | undefined =>
    words[0]?.trim() ? { words: words.map((each) => plain(each ?? "")).filter(Boolean), quotes } : undefined;
  const [missing, ask, followUps] = [
    understood.intent === "record" ? undefined : asideOf([written.missing]),
    isProducts && !statements.length ? undefined : asideOf([written.ask, ...choices]),
    asideOf(
      next.map(({ question }) => question),
      next.flatMap(({ line }) => lines[line - 1] ?? []),
    ),
  ];

  const accept = (passed: Aside[]): Composition => {
    const wordsOf = (aside?: Aside): string[] => (aside && passed.includes(aside) ? aside.words : []);
    const [[notFound], [question, ...offered]] = [wordsOf(missing), wordsOf(ask)];
    const replies = (question ? offered : wordsOf(followUps)).map((label) => ({ label, question: label }));
    // A question back may name what a document names, and so goes when that is deleted.
    const asking = (text: string): Draft => ({ ...ownSentence(text), from: evidence.passages[0] });
    const curated = sayCurated(evidence.passages);
    if (!statements.length && !curated.length) {
      if (!ask) return { ...leadless(written, reading, { notFound, replies }), mode: "written" };
      const drafts = [asking(question ?? words.tellMore)];
      return { ...say("clarify", [], evidence), mode: "written", drafts, replies, findings: { clarifying: "fact" } };
    }
    // A generator would pick one side, or blend the two.
    if (findDisagreement(cited, evidence)) return quoteLines(cited, reading, "disagreement");
    const lead = { ...say("answered", [], evidence), drafts: [...curated, ...draftsOf(statements)], replies };
    const closing = [
      ...(missing ? [ownSentence(notFound ?? words.notFoundRest)] : []),
      ...(question ? [asking(question)] : []),
    ];
    return frame({ ...lead, mode: statements.length ? "written" : "quoted" }, written, reading, closing);
  };
  const withFindings = (composed: Composition): Composition => ({
    ...composed,
    findings: { ...reading.findings, ...composed.findings },
  });
  const isTooMuch = statements.length > MOST_SENTENCES;
  return {
    statements,
    asides: [missing, ask, ask ? undefined : followUps].flatMap((aside) => aside ?? []),
    evidence,
    isTooMuch,
    accept: (passed) => withFindings(accept(passed)),
    repair: ways.repair,
    quote: async (why) =>
      cited.length ? withFindings(frame(quoteLines(cited, reading, why), written, reading, [])) : ways.withoutIt(why),
  };
}

/** Markers, emphasis and invisible characters come off. Any other markup is for the rules to stop. */
function plain(text: string): string {
  return tidy(
    text.replace(/\s*\[\d+(?:, ?\d+)*\](?!\()|\*+|[\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]/g, ""),
    2000,
  );
}

function resolve(ids: number[], { lines }: Reading): Quote[] {
  return [...new Set(ids)].flatMap((id) => lines[id - 1] ?? []).slice(0, MOST_LINES);
}

/** The choices, when they are products of the documents read. */
function productsIn({ choices }: Picked | Written, evidence: Evidence): string[] {
  const tags = new Set(evidence.passages.flatMap((passage) => productsOf(evidence, passage)));
  return choices.length > 1 && choices.every((choice) => tags.has(choice)) ? [...new Set(choices)] : [];
}

function quoteLines(quotes: Quote[], { understood, evidence }: Reading, fallback?: Fallback): Composition {
  const places = [...groupBy(withContext(quotes), ({ passage }) => passage).values()];
  // What a model did not choose is shown only if it limits or changes what it chose.
  const ties = evidence.ties.filter(({ kind }) => kind !== "defines" && kind !== "refers");
  const composed = composeQuoted(places, { ...evidence, ties }, understood.language);
  return { ...composed, findings: { ...composed.findings, ...(fallback && { fallback }) } };
}

/** With nothing to cite: which product, a person when the steps have run out, or silence. */
function leadless(
  reply: Picked | Written,
  { understood, evidence }: Reading,
  { notFound, replies = [] }: { notFound?: string; replies?: Composition["replies"] } = {},
): Composition {
  const products = productsIn(reply, evidence);
  if (products.length) return askWhichProduct(understood, evidence, products);
  if (reply.person) return leaveToPerson([ownWords(understood.language).stepsRunOut], evidence);
  return sayNotFound(understood, evidence, replies, notFound);
}

/** Puts Fineprint's own sentences around a lead, and folds what also applies under it. */
function frame(lead: Composition, reply: Picked | Written, reading: Reading, closing: Draft[]): Composition {
  const { intent, language } = reading.understood;
  const words = ownWords(language);
  const said = lead.drafts.flatMap(({ quotes }) => quotes);
  const isNew = (quote: Quote): boolean => !said.some((other) => overlaps(other, quote));
  const also = withContext(resolve(reply.also, reading).slice(0, MOST_OFFERED.also).filter(isNew)).filter(isNew);
  const inSection = (wanted: Draft["section"]): Draft[] => lead.drafts.filter(({ section }) => section === wanted);
  const drafts = [
    ...(intent === "record" ? [ownSentence(words.noAccounts)] : []),
    ...inSection("answer"),
    ...closing,
    ...(reply.person ? [ownSentence(words.offerPerson)] : []),
    ...layOut(also, "also"),
    ...inSection("also"),
  ];
  return { ...lead, drafts };
}

/** The deciding line is cited first, so neighbours are joined without being put in reading order. */
function draftsOf(statements: Statement[]): Draft[] {
  let step = 0;
  return statements.map(({ text, kind, quotes }, at) => {
    const cited = quotes.flatMap((quote) => quote ?? []);
    const rankOf = (joined: Quote): number => cited.findIndex((quote) => overlaps(joined, quote));
    step = kind === "step" ? step + 1 : 0;
    return {
      text: step ? `${step}. ${text}` : text,
      kind: kind === "sentence" ? (/[:：]$/.test(text) ? "lead-in" : "statement") : "item",
      section: "answer",
      quoted: false,
      quotes: joinQuotes(cited).sort((a, b) => rankOf(a) - rankOf(b)),
      opens: at === 0,
    };
  });
}
