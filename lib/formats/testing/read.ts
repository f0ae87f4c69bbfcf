import type { Block } from "@/lib/formats/block";
import { parseFile } from "@/lib/formats/parse-file";

export const options = { ocr: { languages: ["eng"] } };

export const parse = (name: string, content: string | Uint8Array) => parseFile(Buffer.from(content), name, options);

/** One line a block, such as "h2 Claims" or "p [Excess] means...", with the run-in in brackets. */
export function sketch(blocks: Block[]) {
  return blocks.map(({ kind, level, layer, side, runIn, text }) => {
    const words = runIn ? `[${text.slice(0, runIn)}]${text.slice(runIn)}` : text;
    return `${layer ?? kind[0]}${level ?? ""}${side ? `:${side.stance}:${side.row}` : ""} ${words}`;
  });
}

export const read = async (name: string, content: string | Uint8Array) => sketch((await parse(name, content)).blocks);
