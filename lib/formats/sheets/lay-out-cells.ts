import type { Grid, GridCell, GridRow } from "@/lib/formats/tables/grid";

type Place = { row: number; column: number };
export type PlacedCell = Place & { cell: GridCell };
export type Range = { from: Place; to: Place };

/** Builds a grid of only the rows and columns in use, so that one stray cell far away costs nothing. */
export function layOutCells(cells: PlacedCell[], merges: Range[]): Grid {
  const rowAt = numberInOrder(cells.map(({ row }) => row));
  const columnAt = numberInOrder(cells.map(({ column }) => column));
  const [rowNumbers, columnNumbers] = [[...rowAt.keys()], [...columnAt.keys()]];
  const rows = rowNumbers.map((): GridRow => []);
  for (const { row, column, cell } of cells) {
    const target = rows[rowAt.get(row) ?? 0];
    if (target) target[columnAt.get(column) ?? 0] = cell;
  }

  for (const { from, to } of merges) {
    const [top = -1, left = -1] = [rowAt.get(from.row), columnAt.get(from.column)];
    const cell = rows[top]?.[left];
    if (!cell) continue;
    for (let down = top; (rowNumbers[down] ?? Number.NaN) <= to.row; down++) {
      const target = rows[down] ?? [];
      for (let across = left; (columnNumbers[across] ?? Number.NaN) <= to.column; across++) target[across] = cell;
    }
  }
  return rows.flatMap((row, at) => (at > 0 && !rowAt.has((rowNumbers[at] ?? 0) - 1) ? [[], row] : [row]));
}

function numberInOrder(values: number[]): Map<number, number> {
  return new Map([...new Set(values)].sort((a, b) => a - b).map((value, at) => [value, at]));
}
