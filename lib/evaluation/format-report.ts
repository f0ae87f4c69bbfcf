import { oneLine } from "@/lib/base/one-line";
import type { Report } from "./evaluate-set";
import { LOSSES } from "./find-loss";
import { MEASURES, type Scores } from "./measures";

/** A row for each question and one of means, in percent, and then the misses under the stage that lost them. */
export function formatReport({ set, means, failures, questions }: Report): string {
  const shown = MEASURES.filter((name) => means[name] !== undefined);
  const cells = (scores: Scores, digits: number): string[] => shown.map((name) => percent(scores[name], digits));
  const header = ["question", ...shown, "lost at"];
  const rows = [
    header,
    ...questions.map(({ id, scores, lostAt }) => [oneLine(id), ...cells(scores, 0), lostAt ?? ""]),
    ["mean", ...cells(means, 1), ""],
  ];

  const misses = LOSSES.flatMap((stage) => {
    const lost = questions.filter(({ lostAt }) => lostAt === stage);
    const lines = lost.map(({ id, question }) => `  ${oneLine(`${id}: ${question}`).slice(0, 116)}`);
    return lost.length ? [[`Lost at ${stage}: ${lost.length}`, ...lines]] : [];
  });
  const parts = [
    [`${oneLine(set)}: ${questions.length} ${questions.length === 1 ? "question" : "questions"}, in percent`],
    alignRows(rows, shown.length),
    means.abstention === undefined
      ? []
      : [`Abstention (the mean of answered and declined): ${percent(means.abstention)}`],
    ...misses,
    questions.flatMap(({ id, warning }) => (warning ? oneLine(`${id}: ${warning}`) : [])),
    failures.map(({ file, error }) => oneLine(`${file} was not read: ${error}`)),
  ];
  return parts.flatMap((lines) => (lines.length ? lines.join("\n") : [])).join("\n\n");
}

/** Sets rows in columns. The `figures` columns after the first are set to the right. */
export function alignRows(rows: string[][], figures: number): string[] {
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const align = (cell: string, column: number): string =>
    column > 0 && column <= figures ? cell.padStart(widthOf(column)) : cell.padEnd(widthOf(column));
  return rows.map((row) => row.map(align).join("  ").trimEnd());
}

export function percent(share: number | undefined, digits = 1): string {
  return share === undefined ? "-" : (share * 100).toFixed(digits);
}
