import type { Block, Side } from "@/lib/formats/block";
import { filledCells, type GridRow } from "./grid";

const EXCLUDED =
  /(?:\bnot|n['’]t) (?:be )?(?:cover|insur|includ|pay)|\bexclu(?:sion|ded|s\b)|nicht (?:versichert|gedeckt)|\bne \S+ pas|\bno (?:se |está )?cub|不保|责任免除/i;
const COVERED = /cover|insur|includ|\bpay|versichert|gedeckt|couv|garanti|cub[ir]|保障|保险责任/i;

/** Whether the last two columns say what is covered and what is not. One more may name the peril. */
export function hasSides(columns: string[]): boolean {
  const [covered = "", excluded = ""] = columns.slice(-2);
  return columns.length <= 3 && COVERED.test(covered) && !EXCLUDED.test(covered) && EXCLUDED.test(excluded);
}

/** A covered / not-covered row as its paragraphs, each on its side, so that an exclusion is a clause of its own. */
export function readSides(row: GridRow, columns: string[], place: number): Block[] {
  const last = columns.length - 1;
  return filledCells(row).flatMap((cell) => {
    const column = row.indexOf(cell);
    const side: Side =
      column >= last
        ? { stance: "excluded", header: columns[last] ?? "", row: place }
        : { stance: "covered", header: columns[last - 1] ?? "", row: place };
    if (column < last - 1 && cell.text.length <= 80) return [{ kind: "heading", text: cell.text, lines: [], side }];
    const blocks: Block[] = cell.blocks ?? [{ kind: "paragraph", text: cell.text, lines: [] }];
    return blocks.map((block): Block => ({ ...block, side }));
  });
}

/** Each table counts its own rows. This counts on through the document, so that no two rows share a number. */
export function numberSides(blocks: Block[]): Block[] {
  let row = 0;
  return blocks.map((block, at) => {
    if (!block.side) return block;
    if (block.side.row !== blocks[at - 1]?.side?.row) row++;
    return { ...block, side: { ...block.side, row } };
  });
}
