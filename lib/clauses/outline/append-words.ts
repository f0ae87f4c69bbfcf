import type { Line, Span } from "@/lib/formats/block";

type Words = { text: string; lines: Line[] };

/** Adds the words of `more` to `target`, with their lines moved to match. Returns where they begin. */
export function appendWords(target: Words, separator: string, more: Words): number {
  const shift = target.text.length + separator.length;
  target.text += separator + more.text;
  for (const line of more.lines) target.lines.push(shifted(line, shift));
  return shift;
}

function shifted<T extends Span>(span: T, by: number): T {
  return { ...span, start: span.start + by, end: span.end + by };
}
