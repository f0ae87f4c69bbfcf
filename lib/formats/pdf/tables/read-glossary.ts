import type { Setting } from "@/lib/formats/pdf/layout/form-paragraphs";
import { type Cell, isFilled, lengthOf } from "@/lib/formats/pdf/layout/region";
import type { Draft, Piece } from "@/lib/formats/pdf/sheet";
import { median } from "@/lib/formats/pdf/tally";
import { draftOf, paragraphsOf, piecesOf, textOf } from "./cell-text";

const DEFINITION_HEADER =
  /\b(?:mean|meanings?|definitions?|bedeutung|erklärung|définitions?|signification|definición|significado)\b/i;

/** Short terms beside their explanations. */
export function isGlossary(rows: Cell[][], headers: Piece[][]): boolean {
  if (rows[0]?.length !== 2) return false;
  const header = textOf(headers.flat());
  if (header) return DEFINITION_HEADER.test(header);
  const terms = rows.flatMap((row) => row[0] ?? []).filter(isFilled);
  const meanings = rows.flatMap((row) => row[1] ?? []).filter(isFilled);
  const wordy = meanings.reduce((sum, cell) => sum + lengthOf(cell), 0) >= 40 * meanings.length;
  return new Set(terms).size === terms.length && median(terms.map(lengthOf)) <= 45 && wordy;
}

export function readDefinition([term, meaning]: Cell[], setting: Setting): Draft[] {
  if (!term || !meaning) return [];
  const [first, ...rest] = term === meaning ? [] : paragraphsOf(meaning, setting);
  const lead = piecesOf(term, setting.page);
  const inside = [...(first ? [first] : []), ...rest].map((draft) => ({ ...draft, edge: term.x0, plain: true }));
  if (lead.length === 0) return inside;
  const joins = first !== undefined && first.kind === "paragraph";
  const head = {
    ...draftOf(term, [...lead, ...(joins ? first.pieces : [])]),
    bold: !first,
    size: (first ?? draftOf(term, [])).size,
  };
  const defined = { ...head, runIn: textOf(lead), full: joins && first.full, plain: first !== undefined };
  return [defined, ...inside.slice(joins ? 1 : 0).map((draft) => ({ ...draft, opens: false }))];
}
