import { matterOf } from "@/lib/answers/checks/read-propositions";
import { keyTerms } from "@/lib/answers/key-terms";
import { cleanText } from "@/lib/base/clean-text";
import { languageOfMessage } from "@/lib/search/language-of-message";
import { MARKER } from "./cut-sentences";

/** A sentence that the generator wrote, not yet checked. */
export type Statement = {
  text: string;
  /** The numbers of the sources that it points at. */
  sources: number[];
  kind: "statement" | "item";
  /** For an item, the lines that introduce its list, the outermost first. */
  leadIns: string[];
  /** Whether it begins a paragraph. */
  opens: boolean;
};

type Line = Omit<Statement, "kind" | "leadIns"> & { kind: Statement["kind"] | "lead-in" };

const BULLET = /^\s*(?:[-*•–+]|\d{1,2}[.)])\s+/;
const VERDICT =
  /^\W*(?:yes|no|sure|absolutely|certainly|definitely|of course|good news|unfortunately|sorry|ja|nein|leider|oui|non|s[ií]|sim|não|nee)(?!\p{L})|^(?:是|不|可以)/iu;
const FILLERS =
  /\b(?:absolutely|certainly|definitely|sure|indeed|course|good|news|afraid|correct|right|fine|ja|nein|leider|oui|non|s[ií]|sim|não|nee)(?!\p{L})|[是的不可以]/giu;

/** How many words of a sentence say what it is about, beyond "yes" and "covered". */
function countMatter(text: string): number {
  const [rest, language] = [text.replace(FILLERS, " "), languageOfMessage(text)];
  return (language === "en" ? matterOf(rest) : keyTerms(rest, language)).size;
}

/** "Yes." or "No, it is not covered.": a verdict that gives no reason. */
export function isBareVerdict(text: string): boolean {
  return countMatter(text) === 0;
}

/** "Yes, your claim is accepted." says next to nothing either, and leaves its reason to the next sentence. */
function awaitsItsReason(text: string): boolean {
  return countMatter(text) < (VERDICT.test(text) ? 2 : 1);
}

/**
 * Takes markers, bullets and emphasis off each sentence. A bare verdict is joined to the sentence that gives its
 * reason, so that they pass or fail together. A lead-in goes with each of its items for the same reason.
 */
export async function* readStatements(sentences: AsyncIterable<string>): AsyncGenerator<Statement> {
  let verdict: Line | null = null;
  let leadIns: Line[] = [];
  let last: { raw: string; kind: Line["kind"] } = { raw: "\n\n", kind: "statement" };
  for await (const raw of sentences) {
    const read = readLine(raw, last);
    const line: Line = verdict
      ? {
          ...read,
          text: `${verdict.text} ${read.text}`.trim(),
          sources: sourcesOf([verdict, read]),
          opens: verdict.opens,
        }
      : read;
    verdict = null;
    if (line.kind === "lead-in") leadIns = leadInsAfter(leadIns, line, last.kind === "lead-in" || BULLET.test(raw));
    else if (line.kind === "statement" && awaitsItsReason(read.text)) verdict = line;
    else {
      if (line.kind === "statement") leadIns = [];
      yield {
        ...line,
        kind: line.kind,
        sources: sourcesOf([...leadIns, line]),
        leadIns: leadIns.map(({ text }) => text),
      };
    }
    last = { raw, kind: line.kind };
  }
  if (verdict) yield { ...verdict, kind: "statement", leadIns: [] };
}

/** A lead-in within a list stays under the list's own. */
function leadInsAfter(leadIns: Line[], next: Line, isWithin: boolean): Line[] {
  return [...leadIns.slice(0, isWithin ? 1 : 0), next];
}

function sourcesOf(lines: Line[]): number[] {
  return [...new Set(lines.flatMap(({ sources }) => sources))];
}

function readLine(raw: string, last: { raw: string; kind: Line["kind"] }): Line {
  const gap = /\s*$/.exec(last.raw)?.[0] ?? "";
  const numbers = raw.match(MARKER)?.flatMap(numbersIn) ?? [];
  const text = cleanText(raw)
    .replace(/[\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]/g, "")
    .replace(BULLET, "")
    .replace(new RegExp(`\\s*${MARKER.source}(?:,?\\s*${MARKER.source})*(?!\\()`, "g"), "")
    .replace(/^\s*(?:#+|>)\s|\*+|(?<!`)`(?!`)|~~|(?<![\p{L}\d])_+|_+(?![\p{L}\d])/gu, "")
    .replace(/\s+/g, " ")
    .trim();
  // A list need not have bullets. It runs from its lead-in to an empty line.
  const isItem = BULLET.test(raw) || last.kind === "lead-in" || (last.kind === "item" && !/\n\s*\n/.test(gap));
  const kind = /[:：]$/.test(text) ? "lead-in" : isItem ? "item" : "statement";
  const opens = gap.includes("\n") && kind !== "item" && last.kind !== "lead-in";
  return { text, sources: [...new Set(numbers)], kind, opens };
}

function numbersIn(marker: string): number[] {
  return [...marker.matchAll(/(\d+)(?:\s*[–-]\s*(\d+))?/g)].flatMap(([, first, last = first]) =>
    Array.from({ length: Math.min(20, Number(last) - Number(first) + 1) }, (_, at) => Number(first) + at),
  );
}
