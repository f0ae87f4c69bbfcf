import type { Block, HiddenText } from "@/lib/formats/block";
import { tidyText } from "@/lib/formats/prose/tidy-text";

/** Each piece is looked for in the whole text. Past this many, the rest are kept without a look. */
const MOST_COMPARED = 500;

/** The layout file's name, the page and the time, beyond the edge at which the paper is cut. */
const PRINTERS_LINE = /^.{1,100}\.(?:indd|indb|qxd|qxp)\b[\d /.:-]+(?:[ap]m)?$/i;

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** The hidden text that is worth an admin's look: each piece once, unless it says nothing or is also there to be seen. */
export function siftHidden(pieces: HiddenText[], blocks: Block[]): HiddenText[] {
  const met = new Set<string>();
  let visible: string | undefined;
  return pieces.flatMap((piece) => {
    const text = piece.text.split("\n").map(tidyText).filter(Boolean).join("\n");
    // A line in the margin comes again on every page, with another number.
    const key = text.replace(/\d+/g, "0");
    if (!saysSomething(text) || PRINTERS_LINE.test(text) || met.has(key)) return [];
    visible ??= blocks.map((block) => lettersOf(block.text)).join("");
    if (met.size < MOST_COMPARED && visible.includes(lettersOf(text))) return [];
    met.add(key);
    return [{ ...piece, text }];
  });
}

/** "Close" and "Loading…" do not. */
function saysSomething(text: string): boolean {
  const opening = text.slice(0, 400);
  const words = opening.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{2}|\p{L}{2,}|\d+/gu) ?? [];
  return words.length >= 3 && words.some((word) => /\p{L}/u.test(word));
}
