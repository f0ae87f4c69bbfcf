import type { HiddenText } from "@/lib/formats/block";
import { readSmuggled, SMUGGLED } from "@/lib/formats/hidden/read-smuggled";
import { boxOf } from "@/lib/formats/pdf/assemble/write-block";
import { boundsOf } from "@/lib/formats/pdf/geometry";
import type { Sheet, Word } from "@/lib/formats/pdf/sheet";
import { stretchesOf } from "@/lib/formats/pdf/tally";

/** A page's hidden text: each stretch of unseen words, and what invisible characters spell. It takes those out of `words`. */
export function joinUnseen(words: Word[], unseen: Set<Word>, sheet: Pick<Sheet, "number" | "page">): HiddenText[] {
  return stretchesOf(words, (word, last) => unseen.has(word) === unseen.has(last)).flatMap((stretch) => {
    const place = { page: sheet.number, box: boxOf(boundsOf(stretch), sheet) };
    const text = stretch.map((word) => (word.glued ? word.text : ` ${word.text}`)).join("");
    const smuggled = readSmuggled(text).map((hidden) => ({ ...hidden, place }));
    if (smuggled.length) for (const word of stretch) word.text = word.text.replace(SMUGGLED, "");
    return stretch.some((word) => unseen.has(word)) ? [{ text, place }, ...smuggled] : smuggled;
  });
}
