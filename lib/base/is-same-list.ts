/** In any order. */
export function isSameList(a: string[], b: string[]): boolean {
  return a.toSorted().join("\n") === b.toSorted().join("\n");
}
