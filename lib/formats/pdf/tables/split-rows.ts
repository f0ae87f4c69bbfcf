import { boundsOf, middleY, widthOf } from "@/lib/formats/pdf/geometry";
import { joinRuns, linesOf, sharesLine } from "@/lib/formats/pdf/layout/form-runs";
import { breaksOff, isBullet, isNumbering, mayBeBullet, startsLower } from "@/lib/formats/pdf/layout/markers";
import { type Cell, isBold, isFilled, isRun, runsOf } from "@/lib/formats/pdf/layout/region";
import type { Run } from "@/lib/formats/pdf/sheet";
import { median, shareOf } from "@/lib/formats/pdf/tally";

export function linesIn(cell: Cell): Run[] {
  return linesOf(runsOf(cell.items)).map(joinRuns);
}

/** Whether columns are to be read across, as rows, and not one after the other. */
export function isTabular(columns: Cell[]): boolean {
  const [first, ...others] = columns.filter(isFilled);
  if (!first || others.length === 0 || !columns.every((column) => column.items.every(isRun))) return false;
  if (areProse([first, ...others]) || [first, ...others].every(isList)) return false;
  // Numbers that point into a picture, beside the list that explains them.
  if (others.some(isList) && shareOf(linesIn(first), (line) => /\p{L}{2}/u.test(line.text)) < 0.3) return false;
  const beside = others.flatMap(linesIn);
  const starts = rowStarts(first, others);
  const paired = shareOf(starts, (start) => beside.some((line) => isLevel(line, start)));
  if (starts.length === 1) return paired === 1 && isBold(first) && !others.some(isBold) && linesIn(first).length <= 3;
  return paired >= 0.7;
}

/** Columns of running text are wide, and about equally so. */
export function areProse(columns: Cell[]): boolean {
  const widths = columns.map((column) => widthOf(boundsOf(column.items)));
  const wordy = columns.filter((column) => {
    const lines = linesIn(column);
    return shareOf(lines, (line) => line.text.length >= 24) >= 0.4 && lines.length >= 3;
  });
  const [first] = columns;
  const even = (widths[0] ?? 0) > 0.6 * Math.max(...widths);
  return first !== undefined && wordy.includes(first) && even && wordy.length >= Math.min(2, columns.length - 1);
}

function isList(column: Cell): boolean {
  const leads = linesIn(column).map((line) => (line.words.length > 1 ? (line.words[0]?.text ?? "") : ""));
  return shareOf(leads, (lead) => (mayBeBullet(lead) && !isBullet(lead)) || lead === "•" || isNumbering(lead)) >= 0.3;
}

export function isLevel(a: Run, b: Run): boolean {
  return Math.abs(a.baseline - b.baseline) < 0.35 * a.size;
}

/** The lines of the first column that begin a row: those after a space or, in a tight table, each fresh entry. */
function rowStarts(first: Cell, others: Cell[]): Run[] {
  const lines = linesIn(first);
  const beside = others.map(linesIn);
  const pitches = [lines, ...beside].flatMap((column) =>
    column.slice(1).map((line, at) => line.baseline - (column[at]?.baseline ?? 0)),
  );
  const tightest = median(pitches.toSorted((a, b) => a - b).slice(0, Math.ceil(pitches.length / 4)));
  const isSpaced = (line: Run, at: number): boolean =>
    at === 0 || line.baseline - (lines[at - 1]?.baseline ?? 0) > Math.min(1.25 * tightest, 2.2 * line.size);
  const isFresh = (line: Run, at: number): boolean => {
    const level = beside.flatMap((column) => column.filter((other) => sharesLine(other, line)));
    if (startsLower(line.text) || breaksOff(lines[at - 1]?.text ?? "") || line.words[0]?.text === "•") return false;
    return level.length > 0 && !level.some((other) => startsLower(other.text));
  };
  const spaced = lines.filter(isSpaced);
  const airy = spaced.length > 1 && spaced.length >= 0.4 * lines.length && beside.flat().length > 1.3 * lines.length;
  return airy ? spaced : lines.filter((line, at) => isSpaced(line, at) || isFresh(line, at));
}

/** Cuts unruled columns into rows. */
export function splitRows(columns: Cell[]): Cell[][] {
  const [first, ...others] = columns.filter(isFilled);
  if (!first) return [];
  const tops = rowStarts(first, others).map((line) => line.y0 - 0.15 * line.size);
  const highest = boundsOf(others.flatMap((column) => column.items)).y0;
  // Lines above the first entry are the end of the previous page's last row.
  const edges = [-Infinity, ...tops.slice(highest < (tops[0] ?? 0) - 5 ? 0 : 1), Infinity];
  return edges.slice(1).map((bottom, at) =>
    columns.map((column) => {
      const items = column.items.filter((item) => middleY(item) >= (edges[at] ?? 0) && middleY(item) < bottom);
      return { ...column, y0: Math.max(column.y0, edges[at] ?? 0), y1: Math.min(column.y1, bottom), items };
    }),
  );
}
