import { sql } from "drizzle-orm";
import type { PassagePart } from "@/db/schema/search";
import { arrayOf, inWorkspace } from "@/db/workspace-transaction";
import type { Reader } from "@/lib/access/scopes";
import { config } from "@/lib/base/config";
import { loadEmbedder } from "@/lib/models/load-embedder";
import { loadReranker } from "@/lib/models/load-reranker";
import { fetchPostings } from "./fetch-postings";
import { joinExcerpts } from "./join-excerpts";
import { languageRules } from "./languages";
import { keyOf, loadClauses } from "./load-clauses";
import { loadWording } from "./load-wording";
import type { Passage, Query, Ranked, SearchResult, SearchTrace } from "./passage";
import { searchVectors } from "./search-vectors";
import { termOf, wordsOf } from "./terms";

type Row = {
  readingId: string;
  ordinal: number;
  parts: PassagePart[];
  context: string;
  text: string;
  documentId: string;
  editionId: string;
  title: string;
};

export async function searchPassages(reader: Reader, query: Query): Promise<SearchResult> {
  const stages = { keyword: [], vector: [], fused: [], reranked: [] };
  const trace: SearchTrace = { embedder: null, reranker: null, documentsInScope: 0, stages, milliseconds: {} };
  const wording = await loadWording(reader);
  if (!wording) return { passages: [], trace };
  const question = query.standalone ?? query.question;
  const [embedder, reranker] = await Promise.all([
    loadEmbedder(wording.embedder),
    loadReranker(config().FINEPRINT_RERANKER),
  ]);
  const language = languageRules(wording.languages[0] ?? null);
  const terms = [
    ...new Set(
      wordsOf(question)
        .filter((word) => !language.stopWords.has(word))
        .map((word) => termOf(word, language)),
    ),
  ];
  const fused = new Map<string, Ranked & { keyword: number; cosine: number | null }>();
  const entry = (readingId: string, passage: number): Ranked & { keyword: number; cosine: number | null } => {
    const known = fused.get(keyOf(readingId, passage)) ?? { readingId, passage, score: 0, keyword: 0, cosine: null };
    fused.set(keyOf(readingId, passage), known);
    return known;
  };
  for (const { byReading, frequency } of (await fetchPostings(wording, terms)).values()) {
    const idf = Math.log(1 + (wording.passageCount - frequency + 0.5) / (frequency + 0.5));
    for (const [readingId, postings] of byReading) {
      for (const { passage, count } of postings) {
        entry(readingId, passage).score += (idf * count) / (count + 1.2) / 15;
        entry(readingId, passage).keyword += 1 / terms.length;
      }
    }
  }
  const [vector] = (await embedder?.embed([question], "query")) ?? [];
  for (const { readingId, passage, score } of vector ? await searchVectors(wording, vector, 100) : []) {
    entry(readingId, passage).score += score;
    entry(readingId, passage).cosine = score;
  }
  const best = [...fused.values()].sort((a, b) => b.score - a.score).slice(0, 12);
  const { rows, clauses } = await inWorkspace(reader, async (tx) => {
    const rows = await tx.execute<Row>(sql`
      select p.reading_id as "readingId", p.ordinal, parts, context, text, d.id as "documentId", e.id as "editionId", title
      from unnest(${arrayOf(
        "uuid",
        best.map((each) => each.readingId),
      )}, ${arrayOf(
        "int",
        best.map((each) => each.passage),
      )}) with ordinality as wanted (reading, place, rank)
      join passages p on p.reading_id = reading and p.ordinal = place join readings r on r.id = reading
      join editions e on e.id = r.edition_id join documents d on d.id = e.document_id order by rank`);
    return {
      rows,
      clauses: await loadClauses(
        tx,
        rows.flatMap(({ readingId, parts }) => parts.map(({ clause }) => ({ readingId, ordinal: clause }))),
      ),
    };
  });
  const logits = await reranker?.score(
    question,
    rows.map(({ context, text }) => `${context}\n${text}`),
  );
  const passages = rows.flatMap(({ readingId, ordinal, parts, documentId, editionId, title }, at): Passage[] => {
    const excerpts = parts.flatMap(({ clause: place, start, end }) => {
      const clause = clauses.get(keyOf(readingId, place));
      return clause ? [{ clause, start, end }] : [];
    });
    const { keyword, cosine, score } = entry(readingId, ordinal);
    const rerank = logits?.[at] ?? null;
    const scores = { keyword, cosine, rerank, final: score + 0.05 * (rerank ?? 0) };
    const language = wording.sources.get(readingId)?.language ?? null;
    const found = { documentId, editionId, readingId, title, language, excerpts, text: joinExcerpts(excerpts), scores };
    return excerpts.length ? [{ ...found, reason: "match", linkedFrom: null }] : [];
  });
  return { passages: passages.sort((a, b) => (b.scores?.final ?? 0) - (a.scores?.final ?? 0)), trace };
}
