import type { Span } from "@/lib/formats/block";
import type { Focus } from "./viewing";

/** The cited words, or the whole clause when none are named or those named are not printed as a part of it. */
export function markedWords({ clause, words = [] }: Focus): Span[] {
  const whole = { start: 0, end: clause.text.length };
  const shown: Span[] = clause.lines.length ? clause.lines : (clause.cells ?? [whole]);
  const printed = words.filter((span) => shown.some(({ start, end }) => start < span.end && span.start < end));
  return printed.length ? printed : [whole];
}
