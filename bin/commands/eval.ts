import { once } from "node:events";
import { openDatabase } from "@/bin/launcher/open-database";
import { projectRoot } from "@/bin/launcher/project";
import { loadAnswerModels } from "@/lib/answers/models";
import { config } from "@/lib/base/config";
import { AppError } from "@/lib/base/errors";
import { checkFloors, readFloor } from "@/lib/evaluation/check-floors";
import { enterScratch } from "@/lib/evaluation/enter-scratch";
import { evaluateSet, type Report } from "@/lib/evaluation/evaluate-set";
import { formatReport } from "@/lib/evaluation/format-report";
import { everyNth, type QuestionSet, readSet } from "@/lib/evaluation/read-set";
import { obtainModel } from "@/lib/search/obtain-model";

export type EvalOptions = { json?: boolean; every: string; floor?: string[] };

const FELL_SHORT = 2;
const INTERRUPTED = 130;

/** Prints the report, and returns the exit code. */
export async function evaluate(folder: string, { json, every, floor = [] }: EvalOptions): Promise<number> {
  if (!/^[1-9]\d*$/.test(every)) throw new AppError("invalid_request", "--every must be a whole number from 1.");
  const floors = floor.map(readFloor);
  const set = await readSet(folder);
  const interrupted = Promise.race(["SIGINT", "SIGTERM", "SIGHUP"].map((signal) => once(process, signal)));
  const report = await inScratchDatabase(() =>
    Promise.race([run({ ...set, questions: everyNth(set.questions, Number(every)) }), interrupted.then(() => null)]),
  );
  showProgress("");
  if (!report) return INTERRUPTED;

  // A pipe takes a long text in parts, and the process must not end before the last.
  const text = json ? JSON.stringify(report, null, 2) : formatReport(report);
  await new Promise((written) => process.stdout.write(`${text}\n`, written));
  const shortfalls = checkFloors(report.means, floors);
  for (const shortfall of shortfalls) console.error(shortfall);
  return shortfalls.length || report.failures.length ? FELL_SHORT : 0;
}

/** Runs `work` on an empty database and data folder, and removes both afterwards. */
export async function inScratchDatabase<Result>(work: () => Promise<Result>): Promise<Result> {
  const leave = await enterScratch();
  try {
    // The models' threads find their source from the working folder.
    process.chdir(projectRoot);
    const database = await openDatabase();
    return await work().finally(database.close);
  } finally {
    await leave();
  }
}

async function run(set: QuestionSet): Promise<Report> {
  const { FINEPRINT_RERANKER: name } = config();
  const failure = await obtainModel(name, "reranker", () => showProgress(`Fetching ${name}`));
  if (failure) throw new AppError("unavailable", failure);
  return evaluateSet(set, await loadAnswerModels(), showProgress);
}

function showProgress(line: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${line}`);
}
