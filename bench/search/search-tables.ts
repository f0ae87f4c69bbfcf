import type { Table } from "@/bench/measure/open-sheet";
import { stepsTable } from "@/bench/measure/steps-table";
import { medianAndP95 } from "@/bench/measure/timing";
import { percent } from "@/lib/evaluation/format-table";
import { meansOf } from "@/lib/evaluation/measures";
import { STAGES } from "@/lib/search/search-options";
import type { Asked, SetResults } from "./results";

const QUALITY = ["top", "hit", "complete"] as const;

function quality(asked: Asked[]): string[] {
  const means = meansOf(asked.map(({ scores }) => scores));
  return QUALITY.map((name) => percent(means[name]));
}

function onSameQuestions(asked: Asked[], others: Asked[]): Asked[] {
  return asked.filter(({ id }) => others.some((other) => other.id === id));
}

function change(without: Asked[], full: Asked[]): string {
  const [after, before] = [without, full].map((asked) => meansOf(asked.map(({ scores }) => scores)));
  const signed = new Intl.NumberFormat("en", {
    signDisplay: "exceptZero",
    minimumFractionDigits: 1,
    maximumFractionDigits: 1,
  });
  return QUALITY.map((name) => signed.format(100 * ((after?.[name] ?? 0) - (before?.[name] ?? 0)))).join(" / ");
}

export function searchTables(all: SetResults[]): Table[] {
  const row = (set: string, system: string, asked: Asked[]): (string | number)[] => [
    set,
    system,
    asked.length,
    ...quality(asked),
    ...medianAndP95(asked.map(({ milliseconds }) => milliseconds)),
  ];
  return [
    {
      title: "Search",
      header: ["set", "system", "questions", ...QUALITY, "p50 ms", "p95 ms"],
      rows: all.flatMap(({ set, ours, peers }) => {
        const shared = onSameQuestions(ours.asked, peers[0]?.asked ?? ours.asked);
        return [
          row(set, ours.system, ours.asked),
          ...(shared.length < ours.asked.length ? [row(set, "Fineprint, the peers' questions", shared)] : []),
          ...peers.map(({ system, asked }) => row(set, system, asked)),
        ];
      }),
      note: `Fineprint ran on ${all[0]?.ours.database}. LangChain kept its index in memory, and searched for a conversation's last turn. The systems took turns, question by question.`,
    },
    {
      title: "Ingestion and memory",
      header: ["set", "system", "passages", "seconds", "kB a second", "of the bare embedder", "peak MB"],
      rows: all.flatMap(({ set, ours, peers }) =>
        [ours, ...peers].map(({ system, ingestion: { passages, seconds, bytes }, peakMegabytes }, at) => [
          set,
          system,
          passages,
          seconds.toFixed(1),
          (bytes / 1000 / seconds).toFixed(1),
          at ? "-" : `${percent(ours.bareSeconds / seconds, 0)}%`,
          peakMegabytes,
        ]),
      ),
      note: "Speed is for the documents that need no OCR. Memory includes OCR and child processes, but no separate database server.",
    },
    stepsTable(
      "set",
      all.map(({ set, ours }) => [set, ours.steps]),
    ),
  ];
}

export function ablationTable(all: SetResults[]): Table {
  const sets = all.filter(({ ablations }) => ablations.length === STAGES.length);
  const full = sets.map(({ ours, ablations }) => onSameQuestions(ours.asked, ablations[0]?.asked ?? []));
  const withTotal = (columns: Asked[][]): Asked[][] => [...columns, columns.flat()];
  const rows = STAGES.map((stage) => {
    const without = sets.map(({ ablations }) => ablations.find((each) => each.without === stage)?.asked ?? []);
    return [stage, ...withTotal(without).map((asked, at) => change(asked, withTotal(full)[at] ?? []))];
  });
  return {
    title: "Ablation",
    header: ["left out", ...withTotal(full).map((asked, at) => `${sets[at]?.set ?? "all"} (${asked.length})`)],
    rows: sets.length ? [["nothing", ...withTotal(full).map((asked) => quality(asked).join(" / "))], ...rows] : [],
    note: "Each cell is top / hit / complete, or its change in points. The number of questions is in brackets.",
  };
}
