import type { Sheet, Table } from "@/bench/measure/open-sheet";
import { runApart } from "@/bench/measure/run-apart";
import { stepsTable } from "@/bench/measure/steps-table";
import { medianAndP95, percentile } from "@/bench/measure/timing";
import type { Options } from "@/bench/options";
import { config } from "@/lib/base/config";
import { AppError } from "@/lib/base/errors";
import { percent } from "@/lib/evaluation/format-table";
import type { ScaleResult } from "./measure-scale";

export async function benchScale({ size }: Options, sheet: Sheet): Promise<void> {
  if (!config().DATABASE_URL) throw new AppError("invalid_request", "The scale part needs a server at DATABASE_URL.");
  const all: ScaleResult[] = [];
  await runApart<{ size: number }, ScaleResult>(new URL("measure-scale.ts", import.meta.url), { size }, (result) => {
    all.push(result);
    sheet.save(all, [
      scaleTable(all),
      stepsTable(
        "workspace",
        all.map(({ workspace, steps }) => [workspace, steps]),
      ),
    ]);
  });
  sheet.print();
}

function scaleTable(all: ScaleResult[]): Table {
  const base = percentile(all[0]?.milliseconds ?? [], 95);
  return {
    title: "Scale",
    header: ["workspace", "documents", "passages", "of all rows", "p50 ms", "p95 ms", "p95 over small", "scan", "kept"],
    rows: all.map(({ workspace, documents, passages, shareOfRows, milliseconds, scan, kept }) => [
      workspace,
      documents.toLocaleString("en"),
      passages.toLocaleString("en"),
      `${percent(shareOfRows)}%`,
      ...medianAndP95(milliseconds),
      (percentile(milliseconds, 95) / base).toFixed(2),
      scan,
      `${percent(kept)}%`,
    ]),
    note: `Search without the reranker, in one database of ${all[0]?.database}. Words and vectors are synthetic, and the time includes the real embedder's. "Kept" is the share of an exact scan's 40 nearest passages that vector search finds. Private documents are searched as one customer, who also sees five public ones.`,
  };
}
