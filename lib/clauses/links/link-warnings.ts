import type { Link } from "@/lib/clauses/clause";
import { readSignal } from "@/lib/clauses/read-signal";
import { addTo, firstFrom, type Tree } from "./tree";

const MOST_WARNINGS = 3;
/** Further than this from a warning, a clause of a long section is about something else. */
const REACH = 25;

/** "warns": from a section's own words and its steps to the safety warnings that stand in that section. */
export function linkWarnings(tree: Tree): Link[] {
  const { clauses } = tree;
  const isWarning = clauses.map(
    ({ kind, text }) => kind !== "contents" && kind !== "row" && readSignal(text.split("\n", 1)[0] ?? "") === "warning",
  );
  const sectionOf = (index: number): number | undefined =>
    [index, ...tree.ancestors(index)].find((at) => clauses[at]?.kind === "section" && !isWarning[at]);
  const warnings = new Map<number | undefined, number[]>();
  isWarning.forEach((is, index) => {
    if (is) addTo(warnings, sectionOf(index), index);
  });
  return clauses.flatMap((clause, from) => {
    const section = sectionOf(from);
    const own = section === undefined ? undefined : warnings.get(section);
    const isStep = clause.kind === "item" || (clause.kind === "paragraph" && clause.bodyStart > 0);
    if (
      !own ||
      (from !== section && !isStep) ||
      [from, ...tree.ancestors(from)].some((at) => isWarning[at] && at > (section ?? 0))
    )
      return [];
    const at = firstFrom(own, from);
    return own
      .slice(Math.max(0, at - MOST_WARNINGS), at + MOST_WARNINGS)
      .filter((to) => Math.abs(to - from) <= REACH)
      .sort((a, b) => Math.abs(a - from) - Math.abs(b - from))
      .slice(0, MOST_WARNINGS)
      .map((to): Link => ({ from, to, kind: "warns", span: null }));
  });
}
