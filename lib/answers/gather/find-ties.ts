import { and, eq, inArray, or } from "drizzle-orm";
import { links } from "@/db/schema/readings";
import { inWorkspace } from "@/db/workspace-transaction";
import type { Reader } from "@/lib/access/scopes";
import type { Quote } from "@/lib/answers/draft";
import type { LinkKind } from "@/lib/clauses/clause";
import type { Passage } from "@/lib/search/passage";

/** Whoever is shown words of `from` may need `to`. When the link's own clauses are known, only they count. */
export type Tie = { kind: LinkKind; from: Passage; to: Passage; clauses: { from: number[]; to: number[] } | null };

export function leavesFrom({ from, clauses }: Tie, { passage, clause }: Quote): boolean {
  return passage === from && (clauses?.from.includes(clause.ordinal) ?? true);
}

/**
 * The links between a turn's passages. Search marks a passage that it added for a link, and not one that it had
 * found anyway, which is often the very exclusion that must be shown. So the clause graph is asked too.
 */
export async function findTies(reader: Reader, passages: Passage[]): Promise<Tie[]> {
  if (!passages.length) return [];
  const ordinalsOf = ({ excerpts }: Passage): number[] => excerpts.map(({ clause }) => clause.ordinal);
  const leaving = passages.map((each) =>
    and(eq(links.readingId, each.readingId), inArray(links.source, ordinalsOf(each))),
  );
  const rows = await inWorkspace(reader, (tx) =>
    tx
      .select()
      .from(links)
      .where(or(...leaving)),
  );
  return passages.flatMap((to) =>
    passages.flatMap((from, at): Tie[] => {
      if (to.linkedFrom === at && to.reason !== "match" && to.reason !== "own")
        return [{ kind: to.reason, from, to, clauses: null }];
      const between = rows.filter(
        ({ readingId, source, target }) =>
          readingId === from.readingId &&
          readingId === to.readingId &&
          ordinalsOf(from).includes(source) &&
          ordinalsOf(to).includes(target),
      );
      // A link to another document, or to a general exclusion, is known to search alone.
      const followed = (from.links ?? []).filter((link) => passages[link.to] === to);
      return [...new Set([...between, ...followed].map(({ kind }) => kind))].map((kind) => {
        const ofKind = between.filter((link) => link.kind === kind);
        const clauses = { from: ofKind.map(({ source }) => source), to: ofKind.map(({ target }) => target) };
        return { kind, from, to, clauses: ofKind.length ? clauses : null };
      });
    }),
  );
}
