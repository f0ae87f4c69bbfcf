import type { Block } from "@/lib/formats/block";

export type GridCell = {
  /** Tidy text, which is empty for an empty cell. */
  text: string;
  /** The format calls it a header. */
  header?: boolean;
  bold?: boolean;
  /** Its paragraphs, in formats whose cells hold them. */
  blocks?: Block[];
};

/** A merged cell is the same object in every place that it covers. Rows may be ragged or have holes. */
export type GridRow = (GridCell | undefined)[];
export type Grid = GridRow[];

/** The cells of a row that have text, a merged one once. */
export function filledCells(row: GridRow): GridCell[] {
  return [...new Set(row.filter((cell): cell is GridCell => Boolean(cell?.text)))];
}
