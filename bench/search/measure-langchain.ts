import { stat } from "node:fs/promises";
import { join } from "node:path";
import { ContextualCompressionRetriever } from "@langchain/classic/retrievers/contextual_compression";
import { EnsembleRetriever } from "@langchain/classic/retrievers/ensemble";
import { MemoryVectorStore } from "@langchain/classic/vectorstores/memory";
import type { Document } from "@langchain/core/documents";
import type { BaseRetriever } from "@langchain/core/retrievers";
import { RecursiveCharacterTextSplitter } from "@langchain/textsplitters";
import type { Measure } from "@/bench/measure/run-apart";
import { timed } from "@/bench/measure/timing";
import { config } from "@/lib/base/config";
import { messageOf } from "@/lib/base/errors";
import { type Question, readSet } from "@/lib/evaluation/read-set";
import { scoreContext } from "@/lib/evaluation/score-context";
import {
  asEmbeddings,
  CANDIDATES,
  KeywordRetriever,
  keywordsOf,
  loadText,
  RerankingCompressor,
} from "./langchain-parts";
import type { Asked, Ingestion, OurRun, SystemRun, Task } from "./results";
import { warmEmbedder, warmReranker } from "./warm-models";

export type PeerTask = Task & Pick<OurRun, "embedder" | "language" | "hidden">;

type InScope = (chunk: Document) => boolean;

export const measure: Measure<PeerTask, SystemRun> = async (task, report) => {
  const { manifest, questions } = await readSet(task.folder);
  const store = new MemoryVectorStore(asEmbeddings(await warmEmbedder(task.embedder)));
  const chunks: Document[] = [];
  const ingestion: Ingestion = { bytes: 0, seconds: 0, passages: 0 };

  async function ingest(files: string[]): Promise<void> {
    const added: Document[] = [];
    for (const file of files) added.push(...(await splitFile(task.folder, file)));
    await store.addDocuments(added);
    for (const chunk of added) chunks.push(chunk);
  }
  const files = manifest.documents.map(({ file }) => file);
  const typed = files.filter((file) => !task.scans.includes(file));
  ingestion.seconds = (await timed(() => ingest(typed)))[1] / 1000;
  ingestion.passages = chunks.length;
  for (const file of typed) ingestion.bytes += (await stat(join(task.folder, "documents", file))).size;
  await ingest(task.scans);

  async function askAll(retrieverFor: (inScope: InScope) => BaseRetriever): Promise<Asked[]> {
    const ask = async ({ id, question, evidence }: Question): Promise<Asked> => {
      const hidden = new Set(task.hidden[id]);
      const retriever = retrieverFor(({ metadata }) => !hidden.has(metadata.file));
      const [found, milliseconds] = await timed(() => retriever.invoke(question));
      const shown = found.map(({ pageContent, metadata }) => ({ document: metadata.file, text: pageContent }));
      return { id, scores: scoreContext(evidence, shown), milliseconds };
    };
    const wanted = questions.filter(({ id }) => task.ids.includes(id));
    const asked: Asked[] = [];
    // The first is asked twice, to warm up.
    for (const question of [...wanted.slice(0, 1), ...wanted]) asked.push(await ask(question));
    return asked.slice(1);
  }

  const byVector = (filter: InScope): BaseRetriever => store.asRetriever({ k: CANDIDATES, filter });
  await report({ system: "LangChain vector", asked: await askAll(byVector), ingestion });

  for (const chunk of chunks) chunk.metadata.keywords = keywordsOf(chunk.pageContent);
  // The reranker knows only English, and would spoil the order of any other language.
  const reranker = await warmReranker(task.language === "en" ? config().FINEPRINT_RERANKER : "none");
  const hybrid = (inScope: InScope): BaseRetriever => {
    const fused = new EnsembleRetriever({
      retrievers: [new KeywordRetriever(chunks.filter(inScope)), byVector(inScope)],
    });
    if (!reranker) return fused;
    return new ContextualCompressionRetriever({
      baseRetriever: fused,
      baseCompressor: new RerankingCompressor(reranker),
    });
  };
  await report({
    system: `LangChain hybrid${reranker ? "" : ", no reranker"}`,
    asked: await askAll(hybrid),
    ingestion,
  });
};

async function splitFile(folder: string, file: string): Promise<Document[]> {
  const pages = await loadText(join(folder, "documents", file)).catch((error: unknown) => {
    console.error(`LangChain did not read ${file}: ${messageOf(error)}`);
    return [];
  });
  for (const page of pages) page.metadata = { file };
  return new RecursiveCharacterTextSplitter().splitDocuments(pages);
}
