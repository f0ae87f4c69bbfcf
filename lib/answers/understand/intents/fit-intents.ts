// Fits the head to the examples, prints cross-validated figures and writes weights.json:
//   npx tsx lib/answers/understand/intents/fit-intents.ts [--mistakes]
import { writeFileSync } from "node:fs";
import { INTENTS } from "@/lib/answers/answer";
import { loadEmbedder } from "@/lib/models/load-embedder";
import { intentEmbedder } from "@/lib/models/locate-model";
import { prepareModel } from "@/lib/models/prepare-model";
import { type Classified, decideIntent, embedMessage } from "./decide-intent";
import { fitHead, type Row } from "./fit-head";
import { openHead } from "./head";
import { type Example, fingerprint, readExamples } from "./read-examples";
import { listVocabulary } from "./vocabulary";

const FOLDS = 5;

type Embedded = Example & { vectors: Float32Array[] };
type Result = Example & { got: Classified };

function rowsOf({ vectors, intent, smallTalk }: Embedded): Row[] {
  // No sentence of a question is a danger. Which sentence carries another intent is not known.
  const taught = intent === "question" ? vectors : vectors.slice(0, 1);
  return taught.map((vector) => ({ vector, labels: smallTalk ? [intent, smallTalk] : [intent] }));
}

function crossValidate(examples: Embedded[]): Result[] {
  return Array.from({ length: FOLDS }, (_, fold) => {
    const score = openHead(fitHead(examples.filter((_, at) => at % FOLDS !== fold).flatMap(rowsOf)));
    const heldOut = examples.filter((_, at) => at % FOLDS === fold);
    return heldOut.map((example) => ({ ...example, got: decideIntent(score, example.vectors) }));
  }).flat();
}

function printFigures(results: Result[]): void {
  const percent = (among: Result[], holds: (result: Result) => boolean): number =>
    Math.round((100 * among.filter(holds).length) / among.length);
  const rows = INTENTS.map((intent) => {
    const own = results.filter((result) => result.intent === intent);
    const shares = INTENTS.map((taken) => [taken, percent(own, ({ got }) => got.intent === taken)]);
    return [intent, { examples: own.length, ...Object.fromEntries(shares) }];
  });
  console.log("Percent of each intent's held-out examples, by what they were taken for:");
  console.table(Object.fromEntries(rows));
  const talk = results.filter(({ smallTalk, got }) => smallTalk && got.smallTalk);
  const kind = percent(talk, ({ smallTalk, got }) => got.smallTalk === smallTalk);
  console.log(`Small talk: ${kind}% of the right kind.`);
  if (!process.argv.includes("--mistakes")) return;
  for (const { intent, got, text } of results.filter(({ intent, got }) => got.intent !== intent))
    console.log(`${intent} as ${got.intent}${got.isSure ? ", sure" : ""}: ${text}`);
}

await prepareModel(intentEmbedder, "embedder");
const embedder = await loadEmbedder(intentEmbedder);
if (!embedder) throw new Error(`${intentEmbedder} could not be loaded.`);
const examples = readExamples();
const embedded = await Promise.all(
  examples.map(async (example) => ({ ...example, vectors: await embedMessage(embedder, example.text) })),
);
printFigures(crossValidate(embedded));
const weights = {
  fittedTo: fingerprint(examples),
  vocabulary: listVocabulary(examples),
  head: fitHead(embedded.flatMap(rowsOf)),
};
writeFileSync(new URL("weights.json", import.meta.url), `${JSON.stringify(weights)}\n`);
