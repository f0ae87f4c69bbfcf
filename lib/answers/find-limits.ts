import { inWorkspace } from "@/db/workspace-transaction";
import type { Reader } from "@/lib/access/scopes";
import { followLinks } from "@/lib/search/follow-links";
import { joinExcerpts } from "@/lib/search/join-excerpts";
import type { Passage } from "@/lib/search/passage";

/**
 * The exclusions and warnings linked to the passages that search had no room for. Any passage may come to be cited, and
 * cover is never stated without them.
 */
export async function findLimits(reader: Reader, passages: Passage[]): Promise<Passage[]> {
  const matches = passages.filter(({ reason }) => reason === "match");
  const linked = await inWorkspace(reader, (tx) => followLinks(tx, matches, ["excludes", "warns"]));
  const held = new Set(passages.flatMap(({ excerpts }) => excerpts.map(({ clause }) => clause.id)));
  return linked.flatMap(({ from, kind, excerpts: all }): Passage[] => {
    const excerpts = all.filter(({ clause }) => !held.has(clause.id));
    for (const { clause } of excerpts) held.add(clause.id);
    const text = joinExcerpts(excerpts);
    return excerpts.length
      ? [{ ...from, excerpts, text, reason: kind, links: [], linkedFrom: passages.indexOf(from), scores: null }]
      : [];
  });
}
