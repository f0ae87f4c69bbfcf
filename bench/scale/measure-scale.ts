import { sql } from "drizzle-orm";
import { describeDatabase } from "@/bench/measure/describe-database";
import type { Measure } from "@/bench/measure/run-apart";
import { sum, timed } from "@/bench/measure/timing";
import { warmEmbedder } from "@/bench/search/warm-models";
import { inScratchDatabase } from "@/bin/commands/eval";
import { arrayOf, inWorkspace } from "@/db/workspace-transaction";
import { readerFor } from "@/lib/access/readers/reader";
import type { Member, Reader } from "@/lib/access/scopes";
import { registerWorkspace } from "@/lib/access/workspaces/register-workspace";
import { AppError } from "@/lib/base/errors";
import { meanOf } from "@/lib/evaluation/measures";
import type { Embedder } from "@/lib/models/model";
import { EXACT_SCAN_LIMIT } from "@/lib/search/indexing/add-to-hnsw";
import { activeGeneration, embedderFor } from "@/lib/search/indexing/generations";
import { vectorText } from "@/lib/search/indexing/halfvec";
import { loadWording } from "@/lib/search/load-wording";
import { searchVectors } from "@/lib/search/retrieve/search-vectors";
import { configuredModels } from "@/lib/search/search-models";
import { type SearchOptions, searchPassages } from "@/lib/search/search-passages";
import { fillTables, type Shelf } from "./fill-tables";
import { makeLanguage } from "./make-language";
import { makeProbe, makeSpace, makeTemplate, PASSAGES_A_DOCUMENT, type Probe } from "./make-library";

const WARM_UPS = 10;
const COMPARED = 20;
const NEAREST = 40;

export type ScaleResult = {
  workspace: string;
  database: string;
  documents: number;
  passages: number;
  shareOfRows: number;
  scan: "exact" | "HNSW";
  milliseconds: number[];
  steps: Record<string, number>[];
  /** Recall: the share of an exact scan's nearest passages that vector search finds. */
  kept: number | undefined;
};

type Plan = { name: string; shared: number; customers: number };

export const measure: Measure<{ size: number }, ScaleResult> = ({ size }, report) =>
  inScratchDatabase(async () => {
    const scaled = (count: number): number => Math.max(1, Math.round(count * size));
    const embedder = await warmEmbedder(embedderFor("en"));
    const language = makeLanguage(20_000_003);
    const space = makeSpace(language, embedder.dimensions);
    const count = scaled(200);
    const long = Array.from({ length: count }, () => makeTemplate(language, PASSAGES_A_DOCUMENT, 35));
    const short = Array.from({ length: count }, () => makeTemplate(language, 2, 12));
    const probes = Array.from({ length: WARM_UPS + Math.max(20, count) }, () => makeProbe(language, long, space));

    const passagesOf = ({ shared, customers }: Plan): number => shared * PASSAGES_A_DOCUMENT + customers * 2;
    const plans: Plan[] = [
      { name: "small", shared: count, customers: 0 },
      { name: "large", shared: count * 10, customers: 0 },
      { name: "private documents", shared: 5, customers: scaled(100_000) },
    ];
    const hundredth = Math.ceil(sum(plans.map(passagesOf)) / 99 / PASSAGES_A_DOCUMENT);
    plans.push({ name: "1% of the rows", shared: hundredth, customers: 0 });

    const shelves: Shelf[] = [];
    const owners = new Map<Plan, Member>();
    const isGraphed = ({ shared }: Plan): boolean => shared * PASSAGES_A_DOCUMENT > EXACT_SCAN_LIMIT;
    for (const plan of plans) {
      const { owner } = await registerWorkspace({ name: plan.name });
      const { workspaceId } = owner;
      await activeGeneration(owner, "en");
      owners.set(plan, owner);
      shelves.push(
        { workspaceId, documents: plan.shared, templates: [0, count], kind: isGraphed(plan) ? "graphed" : "public" },
        { workspaceId, documents: plan.customers, templates: [count, count], kind: "private" },
      );
    }
    await fillTables([...long, ...short], space, shelves);

    for (const [plan, owner] of owners) {
      const readerAt = (at: number): Promise<Reader> =>
        readerFor(owner, plan.customers ? { reader: { customerId: String((at * 7919) % plan.customers) } } : {});
      await report({
        workspace: plan.name,
        database: await describeDatabase(),
        documents: plan.shared + plan.customers,
        passages: passagesOf(plan),
        shareOfRows: passagesOf(plan) / sum(plans.map(passagesOf)),
        scan: isGraphed(plan) ? "HNSW" : "exact",
        ...(await timeSearches(readerAt, probes, embedder)),
        kept: await compareWithExact(await readerAt(0), probes.slice(0, COMPARED)),
      });
    }
  });

async function timeSearches(
  readerAt: (at: number) => Promise<Reader>,
  probes: Probe[],
  real: Embedder,
): Promise<Pick<ScaleResult, "milliseconds" | "steps">> {
  const times: Pick<ScaleResult, "milliseconds" | "steps"> = { milliseconds: [], steps: [] };
  for (const [at, { question, vector }] of probes.entries()) {
    // Made-up words mean nothing to the embedder. It still runs, so that its time is counted, but its vector is
    // replaced.
    const embedder: Embedder = { ...real, embed: async (texts, as) => (await real.embed(texts, as)).map(() => vector) };
    const options: SearchOptions = {
      models: { ...configuredModels, embedder: async () => embedder, reranker: async () => null },
    };
    const reader = await readerAt(at);
    const [{ passages, trace }, milliseconds] = await timed(() => searchPassages(reader, { question }, options));
    if (!passages.length || !trace.stages.vector.length) {
      throw new AppError("internal", "Search found nothing in the generated rows, so its time says nothing.");
    }
    if (at < WARM_UPS) continue;
    times.milliseconds.push(milliseconds);
    times.steps.push(trace.milliseconds);
  }
  return times;
}

async function compareWithExact(reader: Reader, probes: Probe[]): Promise<number | undefined> {
  const wording = await loadWording(reader);
  if (!wording) return undefined;
  const kept: boolean[] = [];
  for (const { vector } of probes) {
    const found = await searchVectors(wording, vector, NEAREST);
    // "+ 0" keeps the planner from using a vector index, so this is an exact scan.
    const exact = await inWorkspace(reader, (tx) =>
      tx.execute<{ reading_id: string; passage: number }>(sql`
        select reading_id, passage from vectors where reading_id = any(${arrayOf("uuid", [...wording.readings.keys()])})
        order by (embedding <#> (select ${vectorText(vector)}::halfvec)) + 0 limit ${NEAREST}`),
    );
    for (const row of exact)
      kept.push(found.some(({ readingId, passage }) => readingId === row.reading_id && passage === row.passage));
  }
  return meanOf(kept);
}
