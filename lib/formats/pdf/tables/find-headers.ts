import { middleX, widthOf } from "@/lib/formats/pdf/geometry";
import { type Cell, cellsOf, isBold, isFilled, lengthOf, runsOf } from "@/lib/formats/pdf/layout/region";
import { CROSS, type Piece, TICK } from "@/lib/formats/pdf/sheet";
import { shareOf } from "@/lib/formats/pdf/tally";
import { faceOf, filledOf, piecesOf, textOf } from "./cell-text";

type Column = { x0: number; x1: number; header: Piece[] };

/** What the next part of a table needs, after a page break or a row that spans it. */
export type Heads = {
  columns: Column[];
  /** The first cell of the last row. */
  stub: Piece[];
  page: number;
};

type Headed = {
  columns: Column[];
  /** The rows under the headers, with one cell for each column. */
  body: Cell[][];
  /** The header cells that this part prints. */
  printed: Cell[];
  /** Whether it goes on from the part before. */
  resumed: boolean;
};

const textIn = (cell: Cell): string => textOf(piecesOf(cell, 0));

/** A table's own headers, or those of the part before if its columns stand where that part's did. */
export function findHeaders(rows: Cell[][], page: number, carried: Heads | undefined): Headed {
  const count = countHeaderRows(rows, carried);
  const columns = (rows[0] ?? []).map((_, at): Column => {
    const cells = rows.flatMap((row) => row[at] ?? []);
    const header = [...new Set(cells.slice(0, count))].flatMap((cell) => piecesOf(cell, page));
    return { x0: Math.max(...cells.map((cell) => cell.x0)), x1: Math.min(...cells.map((cell) => cell.x1)), header };
  });
  const before = carried ? shifted(carried.columns, columns) : [];
  const resumed = before.length === columns.length && columns.every((column, at) => linesUp(column, before[at]));
  const inherited = count === 0 ? (resumed ? rows : regrid(rows, before)) : undefined;
  if (inherited) return { columns: before, body: inherited, printed: [], resumed: true };
  return { columns, body: rows.slice(count), printed: cellsOf(rows.slice(0, count)).filter(isFilled), resumed };
}

/** Facing pages have different margins. */
function shifted(carried: Column[], [first]: Column[]): Column[] {
  const shift = (first?.x0 ?? 0) - (carried[0]?.x0 ?? 0);
  return carried.map(({ x0, x1, header }) => ({ x0: x0 + shift, x1: x1 + shift, header }));
}

function linesUp(column: Column, other: Column | undefined): boolean {
  if (!other) return false;
  return Math.min(Math.abs(column.x0 - other.x0), Math.abs(column.x0 + column.x1 - other.x0 - other.x1) / 2) < 10;
}

/** Where a part merges some columns in all its rows, its cells are laid over the columns of the headers. */
function regrid(rows: Cell[][], columns: Column[]): Cell[][] | undefined {
  const under = (row: Cell[], { x0, x1 }: Column): Cell[] =>
    row.filter((cell) => Math.abs(middleX(cell) - (x0 + x1) / 2) < widthOf(cell) / 2).slice(0, 1);
  const laid = rows.map((row) => columns.flatMap((column) => under(row, column)));
  const sameWidth = Math.abs((rows[0]?.at(-1)?.x1 ?? 0) - (columns.at(-1)?.x1 ?? Infinity)) < 10;
  const complete = laid.every(
    (row, at) => row.length === columns.length && filledOf(rows[at] ?? []).every((cell) => row.includes(cell)),
  );
  return sameWidth && complete && (rows[0]?.length ?? 0) > 2 ? laid : undefined;
}

/** A header that spans columns has another under it. */
function countHeaderRows(rows: Cell[][], carried: Heads | undefined): number {
  const [top = [], second = []] = rows;
  if (!isHeaderRow(top, rows.slice(1), carried)) return 0;
  const grouped = top.some((cell, at) => isFilled(cell) && top[at + 1] === cell && second[at + 1] !== second[at]);
  const under = filledOf(second).filter((cell) => !top.includes(cell));
  return grouped && rows.length > 2 && (under.every(isBold) || second[0] === top[0]) && under.length > 1 ? 2 : 1;
}

/** Headers are short and set unlike the values, or are words over columns of figures. */
function isHeaderRow(top: Cell[], below: Cell[][], carried: Heads | undefined): boolean {
  const cells = filledOf(top);
  const named = filledOf(top.slice(1));
  const values = cellsOf(below.map((row) => row.slice(1))).filter(isFilled);
  if (
    named.length === 0 ||
    values.length === 0 ||
    cells.some(isValue) ||
    (top.length === 2 && top[0] && textIn(top[0]).endsWith(":") && !named.every(isBold))
  )
    return false;
  const repeats = named.every((cell) => carried?.columns.some(({ header }) => textIn(cell) === textOf(header)));
  const restyled = named.every(isBold)
    ? shareOf(values, isBold) < 0.7
    : named.every((cell) => faceOf([cell]) !== faceOf(values) && lengthOf(cell) < 50);
  const inCapitals = (cell: Cell): boolean => !/\p{Ll}/u.test(textIn(cell)) && /\p{Lu}{3}/u.test(textIn(cell));
  const isFigure = (cell: Cell): boolean => /\d/.test(textIn(cell)) || lengthOf(cell) === 1;
  const worded = !carried && named.every((cell) => lengthOf(cell) < 30 && !isFigure(cell));
  const overFigures = worded && (shareOf(values, isFigure) > 0.6 || (top.length > 2 && below.length > 1));
  return repeats || restyled || overFigures || (cells.every(inCapitals) && shareOf(values, inCapitals) < 0.5);
}

function isValue(cell: Cell): boolean {
  const lead = runsOf(cell.items)[0]?.words[0]?.text;
  return (
    lengthOf(cell) > 90 ||
    /^[>›»→ ]+$/.test(textIn(cell)) ||
    lead === TICK ||
    lead === CROSS ||
    /\w{3} \w{3,}\.$/.test(textIn(cell))
  );
}
