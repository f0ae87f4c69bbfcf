import type { Parser } from "@/lib/formats/block";
import { readSmuggled } from "@/lib/formats/hidden/read-smuggled";
import { tidyText } from "@/lib/formats/prose/tidy-text";
import { gridToBlocks } from "@/lib/formats/tables/grid-to-blocks";
import { decodeText } from "@/lib/formats/text/decode-text";
import { readRecords } from "./read-records";

export const parseCsv: Parser = async (bytes) => {
  const text = decodeText(bytes);
  const grid = readRecords(text).map(({ fields }) => fields.map((field) => ({ text: tidyText(field) })));
  const blocks = gridToBlocks(grid, { titleLevel: 1 });
  return {
    title: blocks[0]?.kind === "heading" ? blocks[0].text : undefined,
    blocks,
    pages: [],
    hidden: readSmuggled(text),
  };
};
