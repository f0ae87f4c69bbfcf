import type { Block } from "@/lib/formats/block";
import { foldText } from "@/lib/formats/pdf/draft-text";
import { shareOf } from "@/lib/formats/pdf/tally";
import { tidyText } from "@/lib/formats/prose/tidy-text";

const LEFT_BY_A_PROGRAM = /\.\w{2,4}$|_|^(?:untitled|microsoft |document ?\d*$|layout ?\d|print$)/i;

/** The stated title if the opening pages bear it out, else the largest words on the first page that has any. */
export function chooseTitle(stated: string, blocks: Block[]): string | undefined {
  const pageOf = (block: Block): number => block.lines[0]?.page ?? 0;
  const opening = blocks.filter((block) => pageOf(block) <= 3 && block.layer !== "contents");
  const title = tidyText(stated);
  const printed = foldText(opening.map((block) => block.text).join(""));
  const borneOut = shareOf(title.split(" "), (word) => printed.includes(foldText(word))) >= 0.8;
  if (isTitleLike(title) && !LEFT_BY_A_PROGRAM.test(title) && borneOut) return title;
  const headings = opening.filter((block) => block.kind === "heading" && !block.layer && isTitleLike(block.text));
  const first = opening.find((block) => !block.layer);
  const cover = headings.filter((block) => first && pageOf(block) === pageOf(first));
  const largest = Math.max(...cover.map((block) => block.type?.size ?? 0));
  const lines = cover.filter((block) => (block.type?.size ?? 0) > 0.95 * largest);
  const level = lines[0]?.level;
  const follows = (block: Block, at: number): boolean =>
    opening.indexOf(block) - at === opening.indexOf(lines[0] ?? block);
  // A title in two lines may change weight, where a first section under the title changes nothing.
  const adjacent = lines.filter(
    (block, at) => at === 0 || (at < 3 && follows(block, at) && (block.level !== level || largest > 20)),
  );
  return (
    adjacent
      .map((block) => block.text)
      .join(" ")
      .replace(/\.$/, "") || undefined
  );
}

function isTitleLike(text: string): boolean {
  return text.split(" ").length <= 12 && /\p{L}{3}/u.test(text);
}
