import { inWorkspace } from "@/db/workspace-transaction";
import type { Reader } from "@/lib/access/scopes";
import { joinExcerpts } from "@/lib/search/join-excerpts";
import { keyOf, loadClauses } from "@/lib/search/load-clauses";
import type { Excerpt, Passage } from "@/lib/search/passage";
import { INTRODUCES, isStep } from "./compose/quoted/with-context";

/** How many clauses either side of a step may belong to its list. */
const REACH = 20;
/** A longer list is a chapter of numbered rules, and no procedure. */
const LONGEST_PROCEDURE = 1500;

/** Search may find only some steps of a procedure, or only its lead-in. Half a procedure does harm, so this adds the rest. */
export async function completeSteps(reader: Reader, passage: Passage): Promise<Passage> {
  const last = passage.excerpts.at(-1);
  const endsInLeadIn = last && INTRODUCES.test(last.clause.text.slice(0, last.end));
  const ordinal = passage.excerpts.find(isStep)?.clause.ordinal ?? (endsInLeadIn ? last.clause.ordinal + 1 : null);
  if (ordinal === null) return passage;
  const { readingId } = passage;
  const places = Array.from({ length: 2 * REACH + 1 }, (_, at) => ({ readingId, ordinal: ordinal - REACH + at }));
  const near = await inWorkspace(reader, (tx) => loadClauses(tx, places));
  const found = near.get(keyOf(readingId, ordinal));
  if (!found || !isStep({ clause: found })) return passage;
  const siblings = [...near.values()]
    .filter((clause) => clause.parent === found.parent && isStep({ clause }))
    .sort((a, b) => a.ordinal - b.ordinal);
  // One section may hold several lists, each counted from 1.
  const countOf = (at: number): number => Number(/\d+/.exec(siblings[at]?.text ?? "")?.[0]) - at;
  const count = countOf(siblings.findIndex(({ id }) => id === found.id));
  const steps = siblings.filter((_, at) => countOf(at) === count);
  if (steps.reduce((sum, { text }) => sum + text.length, 0) > LONGEST_PROCEDURE) return passage;
  const others = passage.excerpts.filter(({ clause }) => !steps.some(({ id }) => id === clause.id));
  const wholes = steps.map((clause): Excerpt => ({ clause, start: 0, end: clause.text.length }));
  const excerpts = [...others, ...wholes].sort((a, b) => a.clause.ordinal - b.clause.ordinal);
  return { ...passage, excerpts, text: joinExcerpts(excerpts) };
}
