import type { Measure } from "@/bench/measure/run-apart";
import { timed } from "@/bench/measure/timing";
import { inScratchDatabase } from "@/bin/commands/eval";
import { readerFor } from "@/lib/access/readers/reader";
import type { Member } from "@/lib/access/scopes";
import { registerWorkspace } from "@/lib/access/workspaces/register-workspace";
import { config } from "@/lib/base/config";
import { type Ingested, ingestSet } from "@/lib/evaluation/ingest-set";
import { filesOf, loadCorpus } from "@/lib/evaluation/load-corpus";
import { type LabelledQuestion, type LabelledSet, readSet } from "@/lib/evaluation/read-set";
import { scoreContext } from "@/lib/evaluation/score-context";
import { loadWording } from "@/lib/search/load-wording";
import { searchPassages } from "@/lib/search/search-passages";
import { type IngestionRun, timeIngestion } from "./measure-ingestion";
import type { OurRun, OurStep, QuestionRun, Task } from "./results";
import { warmReranker } from "./warm-models";

export const measure: Measure<Task, OurStep> = ({ folder, scans, ids }, report) =>
  inScratchDatabase(async () => {
    const set = await readSet(folder);
    const { owner } = await registerWorkspace({ name: "Benchmark" });
    const { ingested, ...figures } = await ingest(owner, set, scans);
    const corpus = await loadCorpus(owner, ingested);
    for (const { file, error } of corpus.failures) console.error(`${file} was not read: ${error}`);

    async function ask(labelled: LabelledQuestion): Promise<QuestionRun & { steps: Record<string, number> }> {
      const { id, question, history, evidence, asker } = labelled;
      const reader = await readerFor(owner, asker);
      const [{ passages, trace }, milliseconds] = await timed(() => searchPassages(reader, { question, history }));
      const shown = passages.map(({ editionId, text }) => ({
        document: corpus.fileOfEdition.get(editionId) ?? "",
        text,
      }));
      return { id, scores: scoreContext(evidence, shown), milliseconds, steps: trace.milliseconds };
    }

    const questions = set.questions.filter(({ id }) => ids.includes(id));
    const run: OurRun = { system: "Fineprint", ...figures, asked: [], steps: [], hidden: {} };
    if (figures.language === "en") await warmReranker(config().FINEPRINT_RERANKER);
    for (const question of questions.slice(0, 1)) await ask(question);
    for (const { id, asker } of questions) {
      const wording = await loadWording(await readerFor(owner, asker));
      const applying = filesOf(corpus, wording?.readings.keys() ?? []);
      run.hidden[id] = [...filesOf(corpus, corpus.readings.keys())].filter((file) => !applying.has(file));
    }
    await report({ step: "ready", run });
    for (const question of questions) {
      const { steps, ...asked } = await ask(question);
      await report({ step: "asked", asked, steps });
    }
  });

/** Ingests the documents that need no OCR first, and times only those. */
async function ingest(
  owner: Member,
  set: LabelledSet,
  scans: string[],
): Promise<IngestionRun & { ingested: Ingested }> {
  const { ingested: typed, ...run } = await timeIngestion(owner, set, scans);
  const documents = set.manifest.documents.filter(({ file }) => scans.includes(file));
  const scanned = await ingestSet(owner, set.documents, { ...set.manifest, documents });
  const fileOfEdition = new Map([...typed.fileOfEdition, ...scanned.fileOfEdition]);
  return { ...run, ingested: { fileOfEdition, refused: [...typed.refused, ...scanned.refused] } };
}
