import { nameKey, partsOf, type Targets } from "./index-targets";
import { readWords } from "./phrases";
import { firstFrom, NEIGHBOURS, type Tree } from "./tree";

const ONLY_BY_NAME = /^(?:sched|ann|app|exhib|endors|anhang|anlage|anexo)/i;
const MAJOR = /^(?:section|clause|art|chapter|abschnitt|kapitel)/i;

/** The clause that `from` means by a noun and a number. `after` is the text that follows them. */
export function findNumbered(
  targets: Targets,
  from: number,
  noun: string | undefined,
  number: string,
  after: string,
): number | null {
  const { tree, byName, byLabel, byEnding } = targets;
  const head = /^[\d.]*\d|^[A-Z]+/.exec(number)?.[0] ?? "";
  const named = noun && head ? byName.get(nameKey(noun, head, head)) : undefined;
  if (named) {
    const division = withHeading(targets, from, named, after) ?? tree.fullest(from, named);
    return division === null || head === number
      ? division
      : (findIn(targets, division, number.slice(head.length)) ?? division);
  }
  if (noun && ONLY_BY_NAME.test(noun)) return null;
  // Of "3(d)", where (d) runs on inside the paragraph, clause 3 is what there is to open.
  for (const parts = partsOf(number); parts.length > 0; parts.pop()) {
    const key = parts.join(".");
    const whole = byLabel.get(key) ?? [];
    const found =
      withHeading(targets, from, whole, after) ?? inSight(targets, from, [whole, byEnding.get(key) ?? []], noun);
    if (found !== null) return found;
    const only = whole.length === 1 ? whole[0] : undefined;
    if (only !== undefined && (parts.length > 1 || (MAJOR.test(noun ?? "") && tree.clauses[only]?.heading)))
      return only;
    if (parts.length > 1 && /^\d+(?:\.\d+)+$/.test(key)) return tree.nearest(from, whole);
  }
  return null;
}

/** Numbers restart, so a bare one means the list that the reader is in, or the nearest list around it. */
function inSight({ tree }: Targets, from: number, lists: number[][], noun: string | undefined): number | null {
  const isMajor = noun !== undefined && MAJOR.test(noun);
  const visible = lists
    .flatMap((list) => list.slice(Math.max(0, firstFrom(list, from) - NEIGHBOURS), firstFrom(list, from) + NEIGHBOURS))
    .filter((candidate) => candidate !== from && tree.holds(rangeOf(tree, candidate), from))
    .sort((a, b) => a - b);
  const headed = isMajor ? visible.filter((candidate) => tree.clauses[candidate]?.heading) : [];
  return tree.nearest(from, headed.length > 0 ? headed : visible);
}

/** The clause within which a number is understood: the innermost one above it that is not part of its label. */
function rangeOf(tree: Tree, numbered: number): number | null {
  const label = tree.clauses[numbered]?.label ?? "";
  const isBeyond = (at: number): boolean => {
    const outer = tree.clauses[at];
    return outer?.kind === "section" && !label.startsWith(outer.label);
  };
  return tree.ancestors(numbered).find(isBeyond) ?? null;
}

/** "Section I – Exclusions" says which of several Sections I is meant. */
function withHeading({ tree, headings }: Targets, from: number, candidates: number[], after: string): number | null {
  if (candidates.length < 2 || !/^[.:]? (?:[-–—] )?[("“‘]?\p{Lu}/u.test(after)) return null;
  const named = headings.startingAt(readWords(after), 0)?.clauses ?? [];
  return tree.fullest(
    from,
    named.slice(0, 20).filter((index) => candidates[firstFrom(candidates, index)] === index),
  );
}

/** The clause with that number inside a named part, as in "5.3 of Part A". */
export function findIn({ tree, byLabel, byEnding }: Targets, scope: number, number: string): number | null {
  const key = partsOf(number).join(".");
  for (const candidates of [byLabel.get(key) ?? [], byEnding.get(key) ?? []]) {
    const found = candidates[firstFrom(candidates, scope)];
    if (found !== undefined && tree.holds(scope, found)) return found;
  }
  return null;
}
