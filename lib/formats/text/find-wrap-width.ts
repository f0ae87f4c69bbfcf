import { afterBullet, endsSentence, isUnspaced, startsWithNumber } from "@/lib/formats/prose/line-shapes";

export type TextLine = { text: string; indent: number };

const NARROWEST = 30;
const WIDEST = 140;

/** The columns that a line takes up, with two for a Chinese or Japanese character. */
export function widthOf({ text, indent }: TextLine): number {
  return indent + text.length + (text.match(/[\u2e80-\ua4cf\uff00-\uff60]/g)?.length ?? 0);
}

export function breaksMidSentence(line: TextLine, next: TextLine): boolean {
  if (widthOf(line) < NARROWEST || endsSentence(line.text)) return false;
  if (afterBullet(next.text) !== undefined || startsWithNumber(next.text)) return false;
  return /^\p{Ll}/u.test(next.text) || (isUnspaced(line.text.slice(-1)) && isUnspaced(next.text.charAt(0)));
}

/** The column at which a file was hard-wrapped, or undefined when each of its lines is a paragraph. */
export function findWrapWidth(lines: TextLine[]): number | undefined {
  const broken = lines
    .filter((line, at) => breaksMidSentence(line, lines[at + 1] ?? { text: "", indent: 0 }))
    .map(widthOf);
  const width = broken.sort((a, b) => a - b)[Math.floor(broken.length / 2)];
  if (!width || width > WIDEST) return undefined;
  const long = lines.map(widthOf).filter((other) => other > width * 0.8);
  const overlong = long.filter((other) => other > width * 1.3);
  return overlong.length <= long.length / 10 && broken.length >= long.length / 5 ? width : undefined;
}
