import { and, eq, inArray, like, not, or } from "drizzle-orm";
import { audiences, documents, editions } from "@/db/schema/documents";
import { clauses, readings } from "@/db/schema/readings";
import { inWorkspace, type Transaction } from "@/db/workspace-transaction";
import { mayOpen } from "@/lib/access/predicate";
import { readerFor } from "@/lib/access/readers/reader";
import type { Member, Reader } from "@/lib/access/scopes";
import { groupBy } from "@/lib/base/collections";
import { keysOf } from "@/lib/clauses/find-mentions";
import { documentNamed } from "@/lib/clauses/links/document-named";
import { readCitations } from "@/lib/clauses/links/refer-by-number";
import type { Span } from "@/lib/formats/block";
import { followMentions } from "@/lib/search/expand/follow-mentions";
import { type ClausePosition, clauseKey, loadClauses } from "@/lib/search/expand/load-clauses";
import { loadWording } from "@/lib/search/load-wording";
import type { Viewer } from "./find-reading";
import type { ViewedClause, ViewedLink } from "./view";

type Linking = Pick<ViewedClause, "id" | "ordinal" | "text" | "links">;
type Target = Omit<ViewedLink, "kind" | "span">;

/**
 * Adds the links to other documents that search would follow for this viewer. A reading that does not apply to the
 * viewer gets none, because the clause numbers that it mentions may now mean other clauses. Call it outside a
 * transaction.
 */
export async function linkAcross<Shown extends Linking>(
  viewer: Viewer,
  readingId: string,
  shown: Shown[],
): Promise<Shown[]> {
  const wording = await loadWording(viewer.kind === "reader" ? viewer : await staffReader(viewer, readingId));
  if (!wording?.readings.has(readingId)) return shown;
  const stored = await loadClauses(
    viewer,
    shown.map(({ ordinal }) => ({ readingId, ordinal })),
  );
  const stretches = [...stored.values()].map((clause) => ({
    id: clause.id,
    readingId,
    excerpts: [{ clause, start: 0, end: clause.text.length }],
  }));
  const leads = await followMentions(wording, stretches, stretches);
  const targets = await inWorkspace(viewer, (tx) => selectTargets(tx, viewer, leads));
  const leadsOf = groupBy(leads, ({ from }) => from.id);
  return shown.map((clause) => {
    const across = (leadsOf.get(clause.id) ?? []).flatMap(({ kind, readingId, ordinal }): ViewedLink[] => {
      const target = targets.get(clauseKey(readingId, ordinal));
      return target ? [{ ...target, kind, span: kind === "refers" ? citationOf(target, clause) : null }] : [];
    });
    return { ...clause, links: [...clause.links, ...across] };
  });
}

/** The reader whose links a member sees: staff, or for a customer's own document, staff asking for that customer. */
async function staffReader(member: Member, readingId: string): Promise<Reader> {
  const [own] = await inWorkspace(member, (tx) =>
    tx
      .select({ audience: audiences.audience })
      .from(readings)
      .innerJoin(editions, eq(editions.id, readings.editionId))
      .innerJoin(audiences, eq(audiences.documentId, editions.documentId))
      .where(and(eq(readings.id, readingId), like(audiences.audience, "customer:%")))
      .orderBy(audiences.audience)
      .limit(1),
  );
  return readerFor(member, { reader: { staff: true, customerId: own?.audience.slice("customer:".length) } });
}

async function selectTargets(tx: Transaction, viewer: Viewer, places: ClausePosition[]): Promise<Map<string, Target>> {
  if (!places.length) return new Map();
  const { id: clauseId, readingId, ordinal, label, heading } = clauses;
  const wanted = [...groupBy(places, (place) => place.readingId)].map(([id, within]) => {
    const ordinals = within.map((place) => place.ordinal);
    return and(eq(readingId, id), inArray(ordinal, ordinals));
  });
  const rows = await tx
    .select({ readingId, ordinal, clauseId, label, heading, document: documents.title })
    .from(clauses)
    .innerJoin(readings, eq(readings.id, readingId))
    .innerJoin(editions, eq(editions.id, readings.editionId))
    .innerJoin(documents, eq(documents.id, editions.documentId))
    .where(and(or(...wanted), mayOpen(viewer), not(clauses.excluded)));
  return new Map(rows.map(({ readingId, ordinal, ...target }) => [clauseKey(readingId, ordinal), target]));
}

/**
 * Finds the span that mentions the target's number, since mentions are stored without positions. A mention next to a
 * document's title is preferred.
 */
function citationOf(target: Target, { text, links }: Linking): Span | null {
  const keys = keysOf(target);
  const givesNumber = (label: string): boolean => keysOf({ label, heading: null }).some((key) => keys.includes(key));
  const citations = readCitations(text, 0);
  const found = [...citations.filter((citation) => documentNamed(text, citation)), ...citations]
    .flatMap(({ cited }) => cited)
    .find(({ number, start }) => givesNumber(number) && !links.some(({ span }) => span?.start === start));
  return found ? { start: found.start, end: found.end } : null;
}
