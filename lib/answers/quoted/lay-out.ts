import type { Sentence } from "@/lib/answers/answer";
import { type Draft, type Quote, wordsIn } from "@/lib/answers/draft";
import { joinQuotes } from "./join-quotes";
import { isStep } from "./with-context";

/** Sets quotes out as sentences: each passage as one place, each quote after the heading and lead-in that it needs. */
export function layOut(quotes: Quote[], section: Sentence["section"], reason?: Sentence["reason"]): Draft[] {
  return [...new Set(quotes.map(({ passage }) => passage))].flatMap((passage) => {
    const shared = { section, quoted: true, ...(reason && { reason }) };
    const drafts: Draft[] = [];
    let lastLeadIn: string | null = null;
    for (const quote of joinQuotes(quotes.filter((each) => each.passage === passage)).map(withRunIn)) {
      const { leadIn, stance, kind } = quote.clause;
      const marks = { ...shared, ...(stance === "excluded" && { excluded: true as const }) };
      const said = drafts.map(({ text }) => text).join(" ");
      const needed = [...(leadIn === lastLeadIn ? [] : (leadIn?.split("\n") ?? [])), headingOf(quote) ?? ""];
      for (const text of needed
        .map((words) => unsaidPart(words, drafts))
        .filter((words) => words && !said.endsWith(words)))
        drafts.push({ ...marks, text, kind: "lead-in", quotes: [], from: passage, opens: !drafts.length });
      lastLeadIn = leadIn;
      const text = wordsIn(quote);
      const shape = kind === "row" ? rowOf(quote) : { text, kind: kindOf(quote) };
      drafts.push({ ...marks, ...shape, quotes: [quote], opens: !drafts.length });
    }
    return drafts;
  });
}

/** A nested list's lead-in begins with the outer one's, which may stand there already. */
function unsaidPart(leadIn: string, drafts: Draft[]): string {
  const leadIns = drafts.filter(({ kind }) => kind === "lead-in");
  if (leadIns.some(({ text }) => text === leadIn) && leadIns.at(-1)?.text.endsWith(leadIn)) return "";
  return leadIns.reduce((rest, { text }) => (rest.startsWith(`${text} `) ? rest.slice(text.length + 1) : rest), leadIn);
}

function kindOf(quote: Quote): Sentence["kind"] {
  if (/[:：]$/.test(wordsIn(quote))) return "lead-in";
  return quote.clause.kind === "item" ? "item" : "statement";
}

/** A step keeps its number, and a defined term or a heading on the same line is a part of the first sentence. */
function withRunIn(quote: Quote): Quote {
  const { text, bodyStart, heading } = quote.clause;
  const opening = text.slice(0, bodyStart);
  if (quote.start !== bodyStart || opening.includes("\n")) return quote;
  if (isStep(quote)) return { ...quote, start: 0 };
  const at = heading ? opening.indexOf(heading) : -1;
  return at < 0 ? quote : { ...quote, start: opening.lastIndexOf(" ", at) + 1 };
}

/** What a quote from the middle of a clause is about: the clause's heading, or the first cell of its row. */
function headingOf({ clause, start }: Quote): string | null {
  const [name] = clause.cells ?? [];
  if (name) return start >= name.end ? clause.text.slice(0, name.end) : null;
  return start >= clause.bodyStart ? clause.heading : null;
}

function rowOf(quote: Quote): Pick<Draft, "text" | "kind" | "cells"> {
  const { clause, start, end } = quote;
  const held = (clause.cells ?? []).filter((cell) => cell.start < end && start < cell.end);
  const cells = held.map((cell) => ({
    header: cell.header,
    value: clause.text.slice(Math.max(cell.start, start), Math.min(cell.end, end)),
  }));
  const lostHeader = held[0]?.header && held[0].start <= start ? `${held[0].header}: ` : "";
  return { text: lostHeader + wordsIn(quote), kind: "row", ...(cells.length > 0 && { cells }) };
}
