import type { Draft } from "./sheet";

/** A draft's lines as printed, before hyphens are mended. */
export function plainText({ pieces }: Draft): string {
  let text = "";
  for (const piece of pieces) text += text ? ` ${piece.text}` : piece.text;
  return text;
}

/** Only the letters and digits, by which a heading is known again in a bookmark or a list of contents. */
export function foldText(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}
