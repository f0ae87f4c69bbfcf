import { groupBy } from "@/lib/base/collections";
import { boundsOf, holdsMiddle, overlapX, overlapY, type Rect, widthOf } from "@/lib/formats/pdf/geometry";
import { type DraftBlock, type PdfSheet, plainText, type WordRun } from "@/lib/formats/pdf/sheet";
import type { CarriedHeaders } from "@/lib/formats/pdf/tables/find-headers";
import { findSchedules } from "@/lib/formats/pdf/tables/find-schedules";
import { findTables } from "@/lib/formats/pdf/tables/find-tables";
import { readRows } from "@/lib/formats/pdf/tables/read-rows";
import { arePairs, readPairs, readSchedule } from "@/lib/formats/pdf/tables/read-schedule";
import { type CarriedSides, readSidedTable } from "@/lib/formats/pdf/tables/read-sides";
import { isTabular, splitRows, splitRuledRow } from "@/lib/formats/pdf/tables/split-rows";
import { median } from "@/lib/formats/pdf/tally";
import { findContents } from "./find-contents";
import { placeNotes } from "./find-notes";
import { formParagraphs, type ParagraphContext, pieceOf } from "./form-paragraphs";
import { groupIntoLines } from "./form-runs";
import { hasClosingPunctuation, mayBeBullet, startsLower } from "./markers";
import { orderRegions, type Region } from "./order-regions";
import { cellsOf, isFilled, isRun, lengthOf, type PageItem, type PdfCell, type Table } from "./region";

/** Layout state carried from one page to the next. */
type Carry = {
  pageCount: number;
  leading: number;
  rows: number;
  /** The last page that had a table of contents. */
  contents?: number;
  sides?: CarriedSides;
  heads?: CarriedHeaders;
};

type PageContext = ParagraphContext & { carry: Carry; across: Rect[] };

/** A title or note can separate two parts of one table. More characters than this end the table. */
const INTERLUDE = 200;

export function startCarry(pageCount: number): Carry {
  return { pageCount, leading: USUAL_LEADING, rows: 0 };
}

/** Lays out one page as drafts in reading order, with its furniture first. */
export function layOutPage(sheet: PdfSheet, runs: WordRun[], furniture: Set<WordRun>, carry: Carry): DraftBlock[] {
  const page = sheet.number;
  const body = runs.filter((run) => !furniture.has(run) && !run.note);
  const { ratio, leading } = measureLeading(body, carry.leading);
  carry.leading = ratio;
  if (carry.sides && carry.sides.page < page - 1) carry.sides = undefined;
  if (carry.heads && carry.heads.page < page - 1) carry.heads = undefined;
  const reading = { page, leading, sizeTolerance: sheet.page.ocr ? 0.25 : 0.09, carry, across: sheet.rules.across };
  const listed = findContents(body, carry.pageCount, carry.contents === page - 1);
  if (!listed.every(isRun)) carry.contents = page;
  const drafts = readItems(findTables(findSchedules(listed, sheet.rules), sheet.rules), reading);
  markAsides(drafts, sheet.panels ?? []);
  return [...[...furniture].flatMap((run) => asLayer([run], "furniture", page)), ...placeNotes(drafts, runs, page)];
}

function asLayer(line: WordRun[], layer: DraftBlock["layer"], page: number): DraftBlock[] {
  const words = line.flatMap((run) => run.words).filter((word) => !word.drawn);
  const [first] = words;
  if (!first) return [];
  const piece = pieceOf(words, page);
  const text = piece.text.replace(/(?:\s?[.·…_]){4,}/g, " ");
  const { size, bold, face, x0 } = first;
  return [{ kind: "paragraph", pieces: [{ ...piece, text }], size, bold, face, left: x0, edge: x0, layer }];
}

function readItems(items: PageItem[], reading: PageContext): DraftBlock[] {
  const column = boundsOf(items);
  return orderRegions(items, reading.across).flatMap((region, at, regions) => {
    if (region.kind === "table") return readTable(region, reading);
    if (region.kind === "schedule") return readSchedule(region, reading);
    if (region.kind === "contents")
      return groupIntoLines(region.runs).flatMap((line) => asLayer(line, "contents", reading.page));
    if (region.runs.reduce((sum, run) => sum + run.text.length, 0) > INTERLUDE) {
      reading.carry.sides = undefined;
      reading.carry.heads = undefined;
    }
    if (isBetweenParts(region.runs, regions[at - 1], regions[at + 1])) for (const run of region.runs) run.banner = true;
    return formParagraphs(region.runs, column, reading);
  });
}

/** A single line that fills the gap between two ruled parts of a table is a title for the second part. */
function isBetweenParts(runs: WordRun[], above: Region | undefined, below: Region | undefined): boolean {
  if (above?.kind !== "table" || below?.kind !== "table" || !above.ruled || !below.ruled) return false;
  return runs.length === 1 && below.y0 - above.y1 < 4 * (runs[0]?.size ?? 0) && Math.abs(above.x1 - below.x1) < 3;
}

function readTable(table: Table, reading: PageContext): DraftBlock[] {
  const { carry } = reading;
  const sided = readSidedTable(table, reading, carry.sides, () => ++carry.rows);
  carry.sides = sided?.sides;
  if (sided) return sided.drafts;
  const rows = table.rows.flatMap((row) => {
    if (table.ruled) return splitRuledRow(row, table.rows);
    return isTabular(row) ? splitRows(row) : [row];
  });
  if (isLayout(rows, table, carry)) return cellsOf(rows).flatMap((cell) => readItems(cell.items, reading));
  if ((rows[0]?.length ?? 0) >= 4 && rows.length > 1 && arePairs(rows)) return readPairs(rows, reading.page);
  const { drafts, heads } = readRows(rows, reading, carry.heads);
  carry.heads = heads;
  return drafts;
}

/** Detects a layout table, which only positions text: columns, a sidebar, or a note beside its icon. */
function isLayout(rows: PdfCell[][], table: Table, carry: Carry): boolean {
  const [only = []] = rows;
  if (cellsOf(rows).some((cell) => !cell.items.every(isRun) || lengthOf(cell) > 2500)) return true;
  if (rows.every((row) => cellsOf([row]).filter(isFilled).length < 2)) return true;
  if (rows.length > 1) return false;
  return !isTabular(only) && !(table.ruled && carry.heads?.columns.length === only.length);
}

/** The default line spacing, as a multiple of the font size. */
const USUAL_LEADING = 1.25;
const LEAST_SAMPLES = 3;
const LOOK_BACK = 12;

/**
 * Measures a page's line spacing from lines that clearly continue a sentence. With too few of them it uses `fallback`,
 * the spacing of earlier pages.
 */
function measureLeading(runs: WordRun[], fallback: number): { ratio: number; leading: (size: number) => number } {
  const samples = runs.flatMap((run, at) => {
    if (!startsLower(run.text) || /^\S{1,4}[.)]\s/.test(run.text) || mayBeBullet(run.words[0]?.text ?? "")) return [];
    const above = runs
      .slice(Math.max(0, at - LOOK_BACK), at)
      .findLast((other) => run.baseline - other.baseline > 0.7 * run.size && overlapX(run, other) > 0);
    if (!above || hasClosingPunctuation(above.text) || Math.abs(above.size - run.size) > 0.1 * run.size) return [];
    const ratio = (run.baseline - above.baseline) / run.size;
    return ratio < 2.5 ? [{ size: Math.round(run.size), ratio }] : [];
  });
  const usual = (some: typeof samples = []): number | undefined =>
    some.length >= LEAST_SAMPLES ? median(some.map((sample) => sample.ratio)) : undefined;
  const ratio = usual(samples) ?? fallback;
  const bySize = new Map([...groupBy(samples, (sample) => sample.size)].map(([size, some]) => [size, usual(some)]));
  return { ratio, leading: (size) => size * (bySize.get(Math.round(size)) ?? ratio) };
}

/**
 * Marks the paragraphs in a shaded or framed box after a list. Otherwise they would be read as part of the last item.
 */
function markAsides(drafts: DraftBlock[], panels: Rect[]): void {
  const isIn = (panel: Rect, { pieces }: DraftBlock): boolean =>
    pieces.every((piece) => holdsMiddle(panel, piece) && overlapX(panel, piece) > widthOf(piece) - 2);
  const isOutside = (panel: Rect, { pieces }: DraftBlock): boolean =>
    pieces.every((piece) => overlapX(panel, piece) <= 0 || overlapY(panel, piece) <= 0);
  let box: Rect | undefined;
  for (const [at, draft] of drafts.entries()) {
    const before = drafts[at - 1];
    if (box && !isIn(box, draft)) box = undefined;
    if (!box && before && mayOpenBox(draft, before))
      box = panels.find((panel) => isIn(panel, draft) && isOutside(panel, before));
    // If the list is in a box of the same width, the two boxes are rows of one table.
    const isRow = (panel: Rect): boolean =>
      !!box && !!before && Math.abs(widthOf(panel) - widthOf(box)) < 6 && isIn(panel, before) && !isIn(panel, draft);
    if (panels.some(isRow)) box = undefined;
    if (box && !draft.side && !draft.layer) draft.aside = true;
  }
}

/**
 * An aside must be a sentence that follows a list item. A boxed title or lead-in belongs to what follows it, and a bold
 * item is a title itself.
 */
function mayOpenBox(draft: DraftBlock, before: DraftBlock): boolean {
  if (before.kind !== "item" || before.bold || draft.kind !== "paragraph") return false;
  const text = plainText(draft);
  return hasClosingPunctuation(text) && !text.endsWith(":") && !startsLower(text);
}
