import { inWorkspace } from "@/db/workspace-transaction";
import type { Reader } from "@/lib/access/scopes";
import { splitSentences } from "@/lib/clauses/split-sentences";
import { keyOf, loadClauses } from "@/lib/search/load-clauses";
import type { Passage } from "@/lib/search/passage";

/** A lead-in such as "Send us within 60 days:" is itself an answer. This adds its clause, so that it can be cited. */
export async function completeLeadIn(reader: Reader, passage: Passage): Promise<Passage> {
  const { readingId, excerpts } = passage;
  const first = excerpts[0]?.clause;
  if (!first || !/\d/.test(first.leadIn ?? "")) return passage;
  const parent = await inWorkspace(reader, async (tx) => {
    const load = async (ordinal: number) =>
      (await loadClauses(tx, [{ readingId, ordinal }])).get(keyOf(readingId, ordinal));
    const ordinal = (await load(first.ordinal))?.parent ?? null;
    return ordinal === null ? undefined : load(ordinal);
  });
  const body = parent?.text.slice(parent.bodyStart) ?? "";
  const last = splitSentences(body).at(-1);
  if (!parent || !last || !/\d/.test(body.slice(last.start))) return passage;
  const excerpt = { clause: parent, start: parent.bodyStart + last.start, end: parent.bodyStart + last.end };
  return { ...passage, excerpts: [excerpt, ...excerpts] };
}
