import type { Clause } from "@/lib/clauses/clause";
import { MEANS, readDefinedTerm } from "@/lib/clauses/read-defined-term";
import type { Tree } from "./tree";

/** One definition may give several names to a thing: "We, us or our". */
type Definition = { terms: string[]; clause: number };

const GLOSSARY =
  /\b(?:definitions?|defined (?:terms|words)|glossary|meanings? of (?:words|terms)|(?:words|terms) (?:with|that have) (?:a )?(?:special|specific) meanings?|key (?:terms|words))\b|begriffsbestimmung|begriffe\b|definitionen|glossar|définitions|lexique|definiciones|glosario|定义|释义|术语/i;
const TERM = '["“„«] ?([^"“”„«»\\n]{2,50}?),? ?["”“»]';
const QUOTED = new RegExp(TERM, "gu");
const ANY_TERM = TERM.replace("(", "(?:");
const IN_SENTENCE = new RegExp(
  `(${ANY_TERM}(?:,? (?:and |or )?${ANY_TERM}){0,5})(?: as used (?:herein|in this \\p{L}+))?,? (?:${MEANS})`,
  "gu",
);
const IN_BRACKETS = new RegExp(
  `(?:\\(|\\b(?:hereinafter|collectively|individually|together|each|referred to as|called|nachfolgend|im Folgenden|ci-après|en adelante),? )(?:(?:the|an?|this|der|die|das|le|la|les|el) )?${TERM}(?=[^()]{0,80}\\))|以下简称[“「]?(\\p{sc=Han}{2,12})`,
  "gu",
);
const LONGEST_TERM = 60;

/** The terms that a document defines: by "means", in brackets, or as the entries of a glossary. */
export function findDefinitions(tree: Tree): Definition[] {
  return tree.clauses.flatMap((clause, index) => {
    if (clause.kind === "contents") return [];
    const { text, bodyStart, heading } = clause;
    const inSentences = [...text.matchAll(IN_SENTENCE)].map(([, quoted = ""]) =>
      [...quoted.matchAll(QUOTED)].flatMap(([, term]) => variantsOf(term)),
    );
    const inBrackets = [...text.matchAll(IN_BRACKETS)].map((match) => variantsOf(match[1] ?? match[2]));
    const opening = variantsOf(readDefinedTerm(text.slice(bodyStart)));
    const entry = isGlossaryEntry(tree, index) ? variantsOf(heading ?? quotedAtStart(clause)) : [];
    return [opening, entry, ...inSentences, ...inBrackets].flatMap((terms) =>
      terms.length > 0 ? [{ terms, clause: index }] : [],
    );
  });
}

/** A child of a glossary's heading, perhaps past a lead-in, a letter of the alphabet or a column's header. */
function isGlossaryEntry(tree: Tree, index: number): boolean {
  const { kind, heading } = tree.clauses[index] ?? {};
  const above = tree
    .ancestors(index)
    .flatMap((at) => ((tree.clauses[at]?.heading?.length ?? 0) > 3 ? (tree.clauses[at] ?? []) : []));
  const reach =
    kind !== "section" && above[0]?.kind === "section" && above[0].bodyStart === above[0].text.length ? 2 : 1;
  return above.slice(0, reach).some((each) => GLOSSARY.test(each.heading ?? "")) && !GLOSSARY.test(heading ?? "");
}

function quotedAtStart({ text, bodyStart }: Clause): string | null {
  return /^["“„«] ?([^"“”„«»]{2,50}?) ?["”“»]/.exec(text.slice(bodyStart, bodyStart + 60))?.[1] ?? null;
}

/** "Flood (or flooding)" is used as "flood", and "Policy/Contract" as either word. */
function variantsOf(term: string | null | undefined): string[] {
  if (!term || term.length > LONGEST_TERM) return [];
  const plain = term.replace(/ ?\([^)]*\)|^the /gi, "").trim();
  const parts = plain.split(/ ?\/ ?|, (?:or )?| or /);
  const lengths = new Set(parts.map((part) => part.split(" ").length));
  return (parts.length > 1 && lengths.size === 1 ? parts : [plain]).filter((each) => /\p{L}{2}/u.test(each));
}
