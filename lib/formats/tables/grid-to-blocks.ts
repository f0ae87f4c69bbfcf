import type { Block } from "@/lib/formats/block";
import { countHeaderRows, isFigure, isLabelRow, isMarkedHeader, nameColumns } from "./find-headers";
import { filledCells, type Grid, type GridRow } from "./grid";
import { rowToBlock } from "./row-to-block";

export type GridOptions = {
  /** The rank of a title row. Only a spreadsheet has one, and its first full row is presumed to be headers. */
  titleLevel?: number;
};

/** Turns any format's table into rows that keep their headers, with title and group rows as headings. */
export function gridToBlocks(grid: Grid, { titleLevel }: GridOptions = {}): Block[] {
  const { rows, afterGap } = withoutEmptyRows(grid);
  const width = usualWidth(rows);
  const isSheet = titleLevel !== undefined;
  const blocks: Block[] = [];
  let columns: string[] | undefined;
  let headerKeys = new Set<string>();
  let titled = false;
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at] ?? [];
    const cells = filledCells(row);
    if (headerKeys.has(keyOf(row))) continue;
    if (width > 1 && cells.length === 1 && (!columns || standsAlone(row, afterGap.has(at)))) {
      const level = titleLevel && titleLevel + (titled ? 1 : 0);
      const heads =
        at + 1 < rows.length && !(titled && !columns && filledCells(rows[at + 1] ?? []).length > 1 && !cells[0]?.bold);
      blocks.push(loneCell(cells[0]?.text ?? "", heads, level));
      titled ||= !columns;
      continue;
    }
    const opens = columns ? opensAnotherTable(rows, at, afterGap) : !isPreamble(rows, at, width);
    const count = opens ? countHeaderRows(rows, at, isSheet) : 0;
    if (count > 0) {
      const headerRows = rows.slice(at, at + count);
      columns = nameColumns(headerRows);
      headerKeys = new Set(width > 1 ? headerRows.map(keyOf) : []);
      at += count - 1;
    } else {
      if (opens) columns ??= [];
      blocks.push(rowToBlock(row, columns ?? []));
    }
  }
  return blocks;
}

/** Whether a table that directly follows another is its next page: as wide, with the same headers or none. */
export function continuesTable(above: Grid, below: Grid): boolean {
  const [header, first] = [above[0] ?? [], below[0] ?? []];
  if (header.length !== first.length) return false;
  return keyOf(header) === keyOf(first) || countHeaderRows(below, 0, false) === 0;
}

function keyOf(row: GridRow): string {
  return filledCells(row)
    .map((cell) => cell.text.toLowerCase().replaceAll(" ", ""))
    .join("\t");
}

function withoutEmptyRows(grid: Grid): { rows: Grid; afterGap: Set<number> } {
  const rows: Grid = [];
  const afterGap = new Set<number>();
  for (const row of grid) {
    const above = rows.at(-1);
    if (!row.some((cell) => cell?.text)) afterGap.add(rows.length);
    else if (row.some((cell, column) => cell?.text && cell !== above?.[column])) rows.push(row);
  }
  return { rows, afterGap };
}

const placesFilled = (row: GridRow): number => row.filter((cell) => cell?.text).length;

function usualWidth(rows: Grid): number {
  const widths = rows.filter((row) => filledCells(row).length > 1).map(placesFilled);
  return widths.sort((a, b) => a - b)[Math.floor(widths.length / 2)] ?? 1;
}

/** A line such as "Valid from | 1 May" above a wider table. */
function isPreamble(rows: Grid, at: number, width: number): boolean {
  const row = rows[at] ?? [];
  if (at >= 12 || filledCells(row).every((cell) => cell.header)) return false;
  const filled = placesFilled(row);
  return filled < width && (filled <= width / 2 || (filled === 2 && Boolean(row[0]?.text) && !isLabelRow(row)));
}

/** A group's name or a note, unlike a row that has only one value filled in. */
function standsAlone(row: GridRow, afterGap: boolean): boolean {
  const [cell] = filledCells(row);
  const first = row.findIndex((other) => other?.text);
  return placesFilled(row) > 1 || Boolean(cell?.bold || cell?.header) || (afterGap && first === 0);
}

function loneCell(text: string, heads: boolean, level: number | undefined): Block {
  if (!heads || text.length > 120 || /[.;。]$/.test(text)) return { kind: "paragraph", text, lines: [] };
  return { kind: "heading", text, lines: [], ...(level && { level }) };
}

/** New headers are marked as such, or follow an empty row and a title and have figures below them. */
function opensAnotherTable(rows: Grid, at: number, afterGap: Set<number>): boolean {
  const [above = [], row = [], next] = [rows[at - 1], rows[at], rows[at + 1]];
  if (!next || filledCells(row).length < 2) return false;
  if (filledCells(row).every((cell) => cell.header)) return true;
  if (!isLabelRow(row)) return false;
  if (isMarkedHeader(row, next)) return true;
  const titled = filledCells(above).length === 1 && (afterGap.has(at - 1) || afterGap.has(at));
  const reshaped =
    afterGap.has(at) && placesFilled(row) !== placesFilled(above) && placesFilled(row) === placesFilled(next);
  return (titled || reshaped) && filledCells(next).some((cell) => isFigure(cell.text));
}
