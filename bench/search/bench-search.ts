import { join } from "node:path";
import type { Sheet } from "@/bench/measure/open-sheet";
import { runApart } from "@/bench/measure/run-apart";
import type { Options } from "@/bench/options";
import { hasScans } from "@/bench/reading/has-scans";
import { AppError, messageOf } from "@/lib/base/errors";
import { everyNth, readSet } from "@/lib/evaluation/read-set";
import type { OurTask } from "./measure-fineprint";
import type { PeerTask } from "./measure-langchain";
import type { Ablation, OurRun, SetResults, SystemRun } from "./results";
import { ablationTable, searchTables } from "./search-tables";

export async function benchSearch(options: Options, sheet: Sheet): Promise<void> {
  const all: SetResults[] = [];
  const faults: string[] = [];
  for (const folder of options.folders) {
    await benchSet(folder, options, all, () => sheet.save(all, [...searchTables(all), ablationTable(all)])).catch(
      (error: unknown) => {
        console.error(messageOf(error));
        faults.push(folder);
      },
    );
  }
  sheet.print();
  if (faults.length) throw new AppError("internal", `These sets were not finished: ${faults.join(", ")}.`);
}

async function benchSet(folder: string, options: Options, all: SetResults[], save: () => void): Promise<void> {
  const { name: set, manifest, questions } = await readSet(folder);
  const ids = everyNth(
    questions.flatMap(({ id, answerable }) => (answerable ? id : [])),
    options.every,
  );
  const thinned = (step: number): string[] => (step ? everyNth(ids, step) : []);
  const scans: string[] = [];
  for (const { file } of manifest.documents) if (await hasScans(join(folder, "documents", file))) scans.push(file);
  console.error(`${set}: ${manifest.documents.length} documents (${scans.length} with scans), ${ids.length} questions`);

  const ourTask = { folder, scans, ids, ablationIds: thinned(options["ablation-every"]) };
  await runApart<OurTask, OurRun | Ablation>(
    new URL("measure-fineprint.ts", import.meta.url),
    ourTask,
    (result, peakMegabytes) => {
      if ("without" in result) all.at(-1)?.ablations.push(result);
      else all.push({ set, ours: { ...result, peakMegabytes }, peers: [], ablations: [] });
      save();
    },
  );

  const results = all.at(-1);
  if (!results || !options["peers-every"]) return;
  const { embedder, language, hidden } = results.ours;
  const peerTask = { folder, scans, ids: thinned(options["peers-every"]), embedder, language, hidden };
  await runApart<PeerTask, SystemRun>(
    new URL("measure-langchain.ts", import.meta.url),
    peerTask,
    (result, peakMegabytes) => {
      results.peers.push({ ...result, peakMegabytes });
      save();
    },
  );
}
