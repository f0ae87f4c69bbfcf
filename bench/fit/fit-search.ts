import { subjectOf } from "@/lib/answers/text/subject-of";
import { AppError } from "@/lib/base/errors";
import { loadWording } from "@/lib/search/load-wording";
import { followUpSignals } from "@/lib/search/query/carry-topic";
import { embedMessages } from "@/lib/search/query/embed-query";
import { configuredModels, type SearchModels } from "@/lib/search/search-models";
import { rankPassages } from "@/lib/search/search-passages";
import weights from "@/lib/search/weights.json";
import { fitHead, fitRanking, percentOf, type RankingCase } from "./fit-stage";
import type { FitCase } from "./load-cases";
import { type CaseMatches, tuneOrder } from "./tune-order";

/** Fits search's weights in place, one step at a time, since each step sees only what the previous one let through. */
export async function fitSearch(cases: FitCase[]): Promise<void> {
  const later = cases.filter(({ continues, query }) => continues !== undefined && query.history?.length);
  const judged = [];
  for (const of of later) {
    const { question } = of.query;
    judged.push({
      of,
      signals: followUpSignals(question),
      vector: await vectorOf(question),
      isYes: of.continues === true,
    });
  }
  const odds = fitHead("continues", weights.continues, judged);
  console.log(
    `  Right: ${percentOf(judged.filter(({ isYes }, at) => isYes === (odds[at] ?? 0) > 0).length, judged.length)}`,
  );
  const withoutReranker = { ...configuredModels, reranker: async () => null };
  fitRanking("fuse", weights.fuse, labelled(await rankAll(cases, withoutReranker), "signals"));
  const found = await rankAll(cases, configuredModels);
  fitRanking("rerank", weights.rerank, labelled(found, "rerankSignals"));
  tuneOrder(found);
}

export async function vectorOf(message: string): Promise<Float32Array> {
  const pinned = await configuredModels.pinned();
  const [vector] = pinned ? await embedMessages(pinned, [message]) : [];
  if (!vector) throw new AppError("unavailable", "The pinned embedder is missing. Run `fineprint fetch-models`.");
  return vector;
}

function labelled(found: CaseMatches[], stage: "signals" | "rerankSignals"): RankingCase[] {
  return found.map(({ of, matches }) => ({
    of,
    candidates: matches.map((match) => ({
      signals: match[stage],
      isRight: of.isEvidence(match.reading.readingId, match.text),
    })),
  }));
}

/** Ranks every case. Each turn is assumed to have cited its best passage. */
async function rankAll(cases: FitCase[], models: SearchModels): Promise<CaseMatches[]> {
  const found: CaseMatches[] = [];
  let cited: string | undefined;
  for (const of of cases) {
    const wording = of.answerable ? await loadWording(of.reader) : null;
    const { matches = [] } = wording ? await rankPassages(wording, { ...of.query, cited }, models) : {};
    const [best] = matches;
    cited = best && subjectOf(best.place, best.context.split(" > ")[0] ?? "");
    if (wording) found.push({ of, matches });
  }
  return found;
}
