import type { Scope } from "@/db/workspace-transaction";
import type { LinkKind } from "@/lib/clauses/clause";
import { loadOrigins } from "@/lib/search/load-origins";
import type { SearchWording } from "@/lib/search/load-wording";
import type { Excerpt, Passage, SearchResult } from "@/lib/search/passage";
import type { Match } from "@/lib/search/rank/rerank";
import type { Ranking } from "@/lib/search/search-passages";
import { joinExcerpts } from "@/lib/search/text/join-excerpts";
import { type ContextEntry, type FoundEntry, findGeneralExclusion, LEADING, withLinks } from "./add-links";
import { completeMatch, growFragment } from "./complete-match";
import { clauseKey, loadClauses } from "./load-clauses";
import { type Anchor, openSections } from "./open-sections";

/** The characters allowed for the linked clauses of the leading matches. */
const LINK_BUDGET = 1500;
const LONGEST_WHOLE_BYTES = 900;
/** How many top matches get their whole procedure and lead-in. A quoted answer is likely to lead with one of them. */
const COMPLETED = 2;

/**
 * How much context to gather. The ceilings are running totals of characters: after the matches, the sections and the
 * other links.
 */
export type ContextBudget = {
  ceilings: { matches: number; sections: number; links: number };
  /** The clauses whose surrounding sections are added. */
  anchors: Anchor[];
  /** The kinds of link that are followed from every match, and not only from the leading ones. */
  kinds: LinkKind[];
  /** How many top matches are extended with their neighbours, if they are fragments. */
  grown: number;
};

/** Links have no ceiling here, because cover must never be quoted without its exclusions. */
export const QUOTING_BUDGET: ContextBudget = {
  ceilings: { matches: 6000, sections: 0, links: Number.POSITIVE_INFINITY },
  anchors: [],
  kinds: ["excludes", "warns"],
  grown: 0,
};

/**
 * Turns a ranking into the context for an answer: the matched clauses' own text and the clauses that they link to,
 * within a budget.
 */
export async function packPassages(
  wording: SearchWording,
  { question, matches }: Ranking,
  { ceilings, anchors, kinds, grown }: ContextBudget,
): Promise<Pick<SearchResult, "passages" | "edges">> {
  const general = findGeneralExclusion(question, matches.slice(0, LEADING), matches);
  const { reader } = wording;
  const wanted = new Set([...withinBudget(matches, ceilings.matches), ...(general ? [general.exclusion] : [])]);
  const found: FoundEntry[] = [
    ...(await openMatches(reader, [...wanted], grown)),
    ...(await openSections(reader, anchors)),
  ];
  const { entries, edges } = await withLinks(wording, found, { general, kinds });
  const readingIds = entries.map(({ readingId }) => readingId);
  const origins = new Map((await loadOrigins(reader, readingIds)).map((origin) => [origin.readingId, origin]));

  const passages: Passage[] = [];
  const places = new Map<ContextEntry, number>();
  const used = { all: 0, links: 0 };
  const roomFor = (entry: ContextEntry): number => {
    if (!("kind" in entry)) return (entry.match ? ceilings.matches : ceilings.sections) - used.all;
    if (entry.kind === "amends" || entry.kind === "annotates") return Number.POSITIVE_INFINITY;
    return entry.spare ? ceilings.links - used.all : Math.min(ceilings.matches - used.all, LINK_BUDGET - used.links);
  };
  for (const entry of entries) {
    const origin = origins.get(entry.readingId);
    const excerpts = entry.excerpts.filter((excerpt) => placeShowing(passages, excerpt) < 0);
    if (!excerpts.length && entry.excerpts[0]) places.set(entry, placeShowing(passages, entry.excerpts[0]));
    const text = joinExcerpts(excerpts);
    const linkedFrom = "from" in entry ? places.get(entry.from) : null;
    const fits = !passages.length || text.length <= roomFor(entry);
    if (!origin || !excerpts.length || linkedFrom === undefined || !fits || isSaidLeadIn(passages, excerpts)) continue;
    used.all += text.length;
    if ("kind" in entry && entry.kind !== "amends") used.links += text.length;
    const why =
      "kind" in entry
        ? { reason: entry.kind, scores: null }
        : { reason: entry.match?.reason ?? "match", scores: entry.match?.scores ?? null };
    const language = wording.readings.get(entry.readingId)?.language ?? null;
    const { documentId, editionId, title, readingId } = origin;
    passages.push({ documentId, editionId, title, readingId, language, excerpts, text, linkedFrom, ...why });
    places.set(entry, passages.length - 1);
  }
  noteLinks(passages, places);
  return { passages: amendmentsFirst(passages), edges };
}

function noteLinks(passages: Passage[], places: Map<ContextEntry, number>): void {
  for (const [entry, to] of places) {
    if (!("from" in entry)) continue;
    const from = passages[places.get(entry.from) ?? -1];
    const links = from?.links ?? [];
    if (from && from !== passages[to] && !links.some((link) => link.kind === entry.kind && link.to === to))
      from.links = [...links, { kind: entry.kind, to }];
  }
}

function withinBudget(matches: Match[], budget: number): Match[] {
  let length = 0;
  return matches.filter(({ text }) => {
    length += text.length;
    return length - text.length < budget;
  });
}

/** Whether the excerpts are only a lead-in that already appears above one of its items. */
function isSaidLeadIn(passages: Passage[], excerpts: Excerpt[]): boolean {
  const words = excerpts.map(({ clause, start, end }) => clause.text.slice(start, end)).join("\n");
  return passages.some((shown) => shown.excerpts.some(({ clause }) => clause.leadIn?.endsWith(words)));
}

function placeShowing(passages: Passage[], { clause, start, end }: Excerpt): number {
  return passages.findIndex(({ excerpts }) =>
    excerpts.some((shown) => shown.clause.id === clause.id && shown.start <= start && shown.end >= end),
  );
}

/**
 * Loads the matches' clauses. Passages are small so that they match well, so the best one is widened to its whole
 * clause unless that is very long.
 */
async function openMatches(scope: Scope, matches: Match[], grown: number): Promise<FoundEntry[]> {
  const clauses = await loadClauses(
    scope,
    matches.flatMap(({ reading, parts }) =>
      parts.map(({ clause }) => ({ readingId: reading.readingId, ordinal: clause })),
    ),
  );
  const opened = matches.map((match, rank): FoundEntry => {
    const { readingId } = match.reading;
    const excerpts = match.parts.flatMap(({ clause: ordinal, start, end }) => {
      const clause = clauses.get(clauseKey(readingId, ordinal));
      if (!clause) return [];
      const widen = rank === 0 && Buffer.byteLength(clause.text) <= LONGEST_WHOLE_BYTES;
      return [widen ? { clause, start: 0, end: clause.text.length } : { clause, start, end }];
    });
    return { readingId, excerpts, match };
  });
  for (const each of opened.slice(0, COMPLETED)) each.excerpts = await completeMatch(scope, each);
  for (const each of opened.slice(0, grown)) each.excerpts = await growFragment(scope, each);
  return opened;
}

/**
 * Moves each amendment to just before the passage that it amends, and updates the indexes in `linkedFrom` and `links`.
 */
function amendmentsFirst(passages: Passage[]): Passage[] {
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
