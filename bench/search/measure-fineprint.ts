import { readFile as readBytes, stat } from "node:fs/promises";
import { join } from "node:path";
import { sql } from "drizzle-orm";
import { describeDatabase } from "@/bench/measure/describe-database";
import type { Measure } from "@/bench/measure/run-apart";
import { sum, timed } from "@/bench/measure/timing";
import { inScratchDatabase } from "@/bin/commands/eval";
import { inWorkspace } from "@/db/workspace-transaction";
import { readerFor } from "@/lib/access/reader";
import { registerWorkspace } from "@/lib/access/register-workspace";
import type { Member } from "@/lib/access/scopes";
import { config } from "@/lib/base/config";
import { detectLanguage } from "@/lib/clauses/detect-language";
import { readFile } from "@/lib/documents/read-file";
import { type Ingested, ingestSet } from "@/lib/evaluation/ingest-set";
import { filesOf, loadCorpus } from "@/lib/evaluation/load-corpus";
import { type LabelledSet, type Question, readSet } from "@/lib/evaluation/read-set";
import { scoreContext } from "@/lib/evaluation/score-context";
import { activeGeneration } from "@/lib/search/generations";
import { loadWording } from "@/lib/search/load-wording";
import { type SearchOptions, STAGES, type Stage } from "@/lib/search/search-options";
import { searchPassages } from "@/lib/search/search-passages";
import { memoiseModels } from "./memoise-models";
import type { Asked, OurRun, OurStep, Task } from "./results";
import { warmEmbedder, warmReranker } from "./warm-models";

export type OurTask = Task & { ablationIds: string[] };

export const measure: Measure<OurTask, OurStep> = ({ folder, scans, ids, ablationIds }, report) =>
  inScratchDatabase(async () => {
    const set = await readSet(folder);
    const { owner } = await registerWorkspace({ name: "Benchmark" });
    const { ingested, ...figures } = await ingest(owner, set, scans);
    const corpus = await loadCorpus(owner, ingested);
    for (const { file, error } of corpus.failures) console.error(`${file} was not read: ${error}`);

    async function ask(labelled: Question, options: SearchOptions): Promise<Asked & { steps: Record<string, number> }> {
      const { id, question, history, evidence, asker } = labelled;
      const reader = await readerFor(owner, asker);
      const [{ passages, trace }, milliseconds] = await timed(() =>
        searchPassages(reader, { question, history }, options),
      );
      const shown = passages.map(({ editionId, text }) => ({
        document: corpus.fileOfEdition.get(editionId) ?? "",
        text,
      }));
      return { id, scores: scoreContext(evidence, shown), milliseconds, steps: trace.milliseconds };
    }

    const questions = set.questions.filter(({ id }) => ids.includes(id));
    const { recording, replaying } = memoiseModels();
    const run: OurRun = { system: "Fineprint", ...figures, asked: [], steps: [], hidden: {} };
    if (figures.language === "en") await warmReranker(config().FINEPRINT_RERANKER);
    for (const question of questions.slice(0, 1)) await ask(question, {});
    for (const { id, asker } of questions) {
      const wording = await loadWording(await readerFor(owner, asker));
      const applying = filesOf(corpus, wording?.sources.keys() ?? []);
      run.hidden[id] = [...filesOf(corpus, corpus.readings.keys())].filter((file) => !applying.has(file));
    }
    await report({ step: "ready", run });
    const answers = new Map<Question, Asked>();
    for (const question of questions) {
      const { steps, ...asked } = await ask(question, { models: recording });
      answers.set(question, asked);
      await report({ step: "asked", asked, steps });
    }

    const few = [...answers].filter(([{ id }]) => ablationIds.includes(id));
    for (const without of few.length ? STAGES : []) {
      // Nothing is timed here, so the questions may overlap.
      const asked = await Promise.all(
        few.map(async ([question, asBefore]): Promise<Asked> => {
          if (isIdle(without, question)) return asBefore;
          const { steps: _, ...anew } = await ask(question, { models: replaying, without: [without] });
          return anew;
        }),
      );
      await report({ step: "ablated", ablation: { without, asked } });
    }
  });

/** Whether a stage has nothing to do for a question, which then need not be asked again. No set has synonyms. */
function isIdle(stage: Stage, { history, asker }: Question): boolean {
  if (stage === "history") return !history?.length;
  if (stage === "own-documents") return !asker.reader;
  return stage === "synonyms";
}

type Figures = Pick<OurRun, "ingestion" | "bareSeconds" | "embedder" | "language" | "database">;

/** The documents that need no OCR go first, and only they are timed. */
async function ingest(
  owner: Member,
  { documents: folder, manifest }: LabelledSet,
  scans: string[],
): Promise<Figures & { ingested: Ingested }> {
  const part = (scanned: boolean): typeof manifest => ({
    ...manifest,
    documents: manifest.documents.filter(({ file }) => scans.includes(file) === scanned),
  });
  const paths = part(false).documents.map(({ file }) => join(folder, file));
  const language = await languageOf(folder, manifest.documents[0]?.file);
  const { embedder } = await activeGeneration(owner, language);
  await warmEmbedder(embedder);

  const [typed, milliseconds] = await timed(() => ingestSet(owner, folder, part(false)));
  const rows = await inWorkspace(owner, (tx) =>
    tx.execute<{ text: string }>(
      sql`select context || E'\n' || text as text from passages order by reading_id, ordinal`,
    ),
  );
  const texts = rows.map(({ text }) => text);
  const bareSeconds = await timeEmbedder(embedder, texts);
  const scanned = await ingestSet(owner, folder, part(true));
  const bytes = sum(await Promise.all(paths.map(async (path) => (await stat(path)).size)));
  return {
    ingested: {
      fileOfEdition: new Map([...typed.fileOfEdition, ...scanned.fileOfEdition]),
      refused: [...typed.refused, ...scanned.refused],
    },
    ingestion: { bytes, seconds: milliseconds / 1000, passages: texts.length },
    bareSeconds,
    embedder,
    language: language ?? "en",
    database: await describeDatabase(),
  };
}

/** A workspace takes its embedder from its first document. */
async function languageOf(folder: string, file: string | undefined): Promise<string | null> {
  if (!file) return null;
  const { blocks } = await readFile(await readBytes(join(folder, file)), file);
  return detectLanguage(blocks.map(({ text }) => text).join("\n"));
}

async function timeEmbedder(name: string, texts: string[]): Promise<number> {
  const embedder = await warmEmbedder(name);
  const [, milliseconds] = await timed(() => embedder.embed(texts, "passage"));
  return milliseconds / 1000;
}
