import type { Setting } from "@/lib/formats/pdf/layout/form-paragraphs";
import { linesOf } from "@/lib/formats/pdf/layout/form-runs";
import { isNumbering } from "@/lib/formats/pdf/layout/markers";
import { type Cell, cellsOf, isFilled, runsOf } from "@/lib/formats/pdf/layout/region";
import type { Draft } from "@/lib/formats/pdf/sheet";
import { shareOf } from "@/lib/formats/pdf/tally";
import { draftOf, piecesOf } from "./cell-text";

/** Deeper than the item that leads into the list. */
const INDENT = 60;

function numberOf(cell: Cell): number {
  const [first, second] = linesOf(runsOf(cell.items))[0]?.flatMap((run) => run.words) ?? [];
  const counts =
    first && second && (isNumbering(first.text) || /^\d+$/.test(first.text)) && /^\p{L}{2}/u.test(second.text);
  return counts ? Number.parseInt(first.text, 10) : Number.NaN;
}

/** Every cell has a number of its own, counted across or down. */
export function isNumberedList(rows: Cell[][]): boolean {
  const cells = cellsOf(rows).filter(isFilled);
  const numbers = new Set(cells.map(numberOf).filter(Number.isFinite));
  const sorted = [...numbers].sort((a, b) => a - b);
  return numbers.size >= 0.75 * cells.length && shareOf(sorted, (number) => numbers.has(number + 1)) >= 0.5;
}

export function readList(rows: Cell[][], setting: Setting): Draft[] {
  const across = cellsOf(rows).filter(isFilled);
  const down = [...new Set((rows[0] ?? []).flatMap((_, at) => rows.flatMap((row) => row[at] ?? [])))].filter(isFilled);
  const counted = (cells: Cell[]): number =>
    cells.map(numberOf).filter((number, at, numbers) => number + 1 === numbers[at + 1]).length;
  return (counted(across) > counted(down) ? across : down).map((cell) => {
    const draft = draftOf(cell, piecesOf(cell, setting.page));
    return Number.isFinite(numberOf(cell)) ? { ...draft, kind: "item", plain: true, left: draft.edge + INDENT } : draft;
  });
}
