import type { Span } from "@/lib/formats/block";

/** Cuts `whole` wherever one of `spans` begins or ends, so that each piece is wholly inside or outside each of them. */
export function cutRuns(whole: Span, spans: Span[]): Span[] {
  const inner = spans.flatMap(({ start, end }) => [start, end]).filter((at) => whole.start < at && at < whole.end);
  const starts = [...new Set([whole.start, ...inner])].sort((a, b) => a - b);
  return starts.map((start, index) => ({ start, end: starts[index + 1] ?? whole.end }));
}
