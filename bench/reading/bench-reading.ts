import { mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Sheet, Table } from "@/bench/measure/open-sheet";
import { runApart } from "@/bench/measure/run-apart";
import { sum } from "@/bench/measure/timing";
import type { Options } from "@/bench/options";
import { generatePdf } from "./generate-pdf";
import { hasScans } from "./has-scans";
import type { ParserRun, ParserTask } from "./measure-parser";

type Results = Record<ParserTask["parser"] | "generated", ParserRun[]>;

export async function benchReading({ folders, size }: Options, sheet: Sheet): Promise<void> {
  const results: Results = { fineprint: [], liteparse: [], generated: [] };
  const scratch = await mkdtemp(join(tmpdir(), "fineprint-bench-"));
  const generate = async (pages: number): Promise<string> => {
    const path = join(scratch, `${pages}.pdf`);
    await writeFile(path, await generatePdf(pages));
    return path;
  };
  try {
    const pages = Math.ceil(300 * size);
    const warmUp = await generate(Math.ceil(pages / 10));
    const measure = async (parser: ParserTask["parser"], paths: string[], into: ParserRun[]): Promise<void> => {
      const module = new URL("measure-parser.ts", import.meta.url);
      await runApart<ParserTask, ParserRun>(module, { parser, warmUp, paths }, (run) => into.push(run));
      sheet.save(results, [comparisonTable(results), growthTable(results.generated)]);
    };
    const paths = await findTextPdfs(folders);
    for (const parser of ["fineprint", "liteparse"] as const) await measure(parser, paths, results[parser]);
    for (const count of [pages, pages * 10]) await measure("fineprint", [await generate(count)], results.generated);
    sheet.print();
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

async function findTextPdfs(sets: string[]): Promise<string[]> {
  const paths: string[] = [];
  for (const folder of sets.map((set) => join(set, "documents"))) {
    for (const file of (await readdir(folder)).filter((name) => /\.pdf$/i.test(name))) {
      if (await hasScans(join(folder, file))) console.error(`${file} is left out: a page of it needs OCR.`);
      else paths.push(join(folder, file));
    }
  }
  return paths;
}

function comparisonTable({ fineprint, liteparse }: Results): Table {
  const row = (name: string, ours: ParserRun[], theirs: ParserRun[]): (string | number)[] => {
    const total = (runs: ParserRun[], figure: Exclude<keyof ParserRun, "file">): number =>
      sum(runs.map((run) => run[figure]));
    return [
      name,
      total(ours, "pages"),
      ...[ours, theirs].map((runs) => Math.round(total(runs, "milliseconds"))),
      ...(["milliseconds", "cpuMilliseconds"] as const).map((time) =>
        (total(ours, time) / total(theirs, time)).toFixed(2),
      ),
    ];
  };
  const rows = liteparse.map((theirs, at) => row(theirs.file, fineprint.slice(at, at + 1), [theirs]));
  return {
    title: "Reading text PDFs",
    header: ["file", "pages", "Fineprint ms", "liteparse ms", "ratio", "ratio of CPU time"],
    rows: rows.length ? [...rows, row("all", fineprint, liteparse)] : [],
  };
}

function growthTable(runs: ParserRun[]): Table {
  return {
    title: "Reading a generated PDF",
    header: ["pages", "seconds", "over the shorter", "peak MB"],
    rows: runs.map(({ pages, milliseconds, peakMegabytes }) => [
      pages,
      (milliseconds / 1000).toFixed(1),
      (milliseconds / (runs[0]?.milliseconds ?? milliseconds)).toFixed(1),
      peakMegabytes,
    ]),
  };
}
