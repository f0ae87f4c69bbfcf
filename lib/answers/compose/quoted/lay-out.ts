import type { Sentence } from "@/lib/answers/answer";
import { type Draft, type Quote, wordsIn } from "@/lib/answers/draft";
import { optionalHeading } from "@/lib/clauses/optional-heading";
import { INTRODUCES, isStep } from "@/lib/search/complete-match";
import { joinQuotes } from "./join-quotes";

/** Sets quotes out as sentences: each passage as one place, each quote after the heading and lead-in that it needs. */
export function layOut(quotes: Quote[], section: Sentence["section"], reason?: Sentence["reason"]): Draft[] {
  return [...new Set(quotes.map(({ passage }) => passage))].flatMap((passage) => {
    const drafts: Draft[] = [];
    const said: string[] = [];
    let last: Quote | undefined;
    for (const quote of joinQuotes(quotes.filter((each) => each.passage === passage)).map(withRunIn)) {
      const { clause } = quote;
      const add = (part: Pick<Draft, "text" | "kind" | "quotes" | "from" | "cells">, words = part.text): void => {
        const marks = { ...(reason && { reason }), ...(clause.stance === "excluded" && { excluded: true as const }) };
        drafts.push({ ...part, ...marks, section, quoted: true, opens: !drafts.length });
        said.push(words);
      };
      const from = [{ ...passage, excerpts: [quote] }];
      const leadIns = clause.leadIn === last?.clause.leadIn ? [] : unsaidParts(clause.leadIn ?? "", said);
      const heading = clause.id !== last?.clause.id && headingOf(quote);
      const option = last ? undefined : optionalHeading(clause.path);
      const below = [...leadIns, heading].filter((text) => !(text && option?.endsWith(text)));
      for (const text of new Set([option, ...below]))
        if (text) add({ text: spellOutColumn(text, quote), kind: "lead-in", quotes: [], from }, text);
      add({ ...shapeOf(quote), quotes: [quote] });
      last = quote;
    }
    return drafts;
  });
}

/** The "Yes" or "No" that heads a column of cover would be read as the answer to the question. */
function spellOutColumn(leadIn: string, { clause: { stance } }: Quote): string {
  if (stance === null) return leadIn;
  return leadIn.replace(/^(?:(Yes)|No)(?=$| \p{Lu})/u, (_, yes) => (yes ? "Covered:" : "Not covered:"));
}

/** A lead-in may be the words just quoted, and a nested list's begins with the outer one's. */
function unsaidParts(leadIn: string, said: string[]): string[] {
  const flat = leadIn.replaceAll("\n", " ");
  if (said.join(" ").endsWith(flat) || (said.length > 0 && flat.endsWith(said.at(-1) ?? ""))) return [];
  const lines = leadIn.split("\n");
  const headers = lines.slice(0, -1).filter((header) => !said.includes(header));
  const rest = said.reduce(
    (left, text) => (left.startsWith(`${text} `) ? left.slice(text.length + 1) : left),
    lines.at(-1) ?? "",
  );
  return [...headers, rest];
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
  // A definition opens with its term, which is also its heading.
  const isSaid = clause.text
    .slice(start)
    .replace(/^["“'‘„«]/, "")
    .startsWith(clause.heading ?? "");
  return start > 0 && start >= clause.bodyStart && !isSaid ? clause.heading : null;
}

function shapeOf(quote: Quote): Pick<Draft, "text" | "kind" | "cells"> {
  const { clause, start, end } = quote;
  const text = wordsIn(quote);
  if (clause.kind !== "row")
    return { text, kind: INTRODUCES.test(text) ? "lead-in" : clause.kind === "item" ? "item" : "statement" };
  const held = (clause.cells ?? []).filter((cell) => cell.start < end && start < cell.end);
  const cells = held.map((cell) => ({
    header: cell.header,
    value: clause.text.slice(Math.max(cell.start, start), Math.min(cell.end, end)),
  }));
  const lostHeader = held[0]?.header && held[0].start <= start ? `${held[0].header}: ` : "";
  return { text: lostHeader + text, kind: "row", ...(cells.length > 0 && { cells }) };
}
