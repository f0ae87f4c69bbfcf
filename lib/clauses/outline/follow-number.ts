import type { Numbering } from "@/lib/clauses/read-number";

/** The same for all numbers of one list. Authors drop a dot now and then, so "3." and "4" are in one. */
export function seriesOf({ style, parts }: Numbering): string {
  return `${style === "1" ? "1." : style} ${parts.slice(0, -1)}`;
}

/** How far the second number is after the first in their series: 1 for the next. Null for different series. */
export function stepBetween(a: Numbering, b: Numbering): number | null {
  return seriesOf(a) === seriesOf(b) ? (b.parts.at(-1) ?? 0) - (a.parts.at(-1) ?? 0) : null;
}

/** Whether the second is a subdivision of the first, as 4.2.1 is of "4.2", "4.", "4.0" and "Section 4". */
export function isPrefix(a: Numbering, b: Numbering): boolean {
  const parts = a.parts.length === 2 && a.parts[1] === 0 ? a.parts.slice(0, 1) : a.parts;
  if (parts.length >= b.parts.length || b.parts.at(-1) === 0 || parts.some((part, at) => part !== b.parts[at]))
    return false;
  const isLettered = /(?:^| )[A-HJ-UWYZ][.\d]*$/.test(a.printed);
  return isLettered === /^[A-Z]/.test(b.printed) && (a.named || /^(?:1|1\.1?|A\.?|I\.)$/.test(a.style));
}
