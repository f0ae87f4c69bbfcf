import type { Passage } from "./passage";

/** Moves each passage that amends another to just before it, and keeps the places that passages name right. */
export function amendmentsFirst(passages: Passage[]): Passage[] {
  const order = new Set<number>();
  const seen = new Set<number>();
  const place = (at: number): void => {
    if (seen.has(at)) return;
    seen.add(at);
    for (const { kind, to } of passages[at]?.links ?? []) if (kind === "amends") place(to);
    order.add(at);
  };
  for (const at of passages.keys()) place(at);
  const places = [...order];
  return places
    .flatMap((at) => passages[at] ?? [])
    .map(({ linkedFrom, links, ...passage }) => ({
      ...passage,
      linkedFrom: linkedFrom === null ? null : places.indexOf(linkedFrom),
      ...(links && { links: links.map(({ kind, to }) => ({ kind, to: places.indexOf(to) })) }),
    }));
}
