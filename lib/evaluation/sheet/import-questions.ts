import { z } from "zod";
import { inWorkspace } from "@/db/workspace-transaction";
import { recordChange } from "@/lib/access/audit/record-change";
import { type Member, requireRole } from "@/lib/access/scopes";
import { AppError } from "@/lib/base/errors";
import { validate } from "@/lib/base/validate";
import { lettersAndDigits } from "@/lib/evaluation/find-quotes";
import {
  type Asked,
  asAsked,
  type ClauseSpan,
  identityOf,
  MOST_QUESTIONS,
  MOST_RIGHT_CLAUSES,
} from "@/lib/evaluation/saved/question-fields";
import { listSavedQuestions, type SavedQuestion } from "@/lib/evaluation/saved/saved-question";
import {
  addQuestions,
  lockSavedQuestions,
  replaceQuestion,
  TOO_MANY_QUESTIONS,
  type WrittenQuestion,
} from "@/lib/evaluation/saved/write-question";
import { type ImportReport, makeImportReport, type RowResult } from "@/lib/formats/sheets/import-report";
import { readTableApart } from "@/lib/isolation/run-apart";
import type { ImportProgress } from "@/lib/workspaces/imports/importer";
import { failedRow } from "@/lib/workspaces/imports/read-cells";
import { checkDateOrder, type DateOrder, dateOrderSchema } from "@/lib/workspaces/imports/read-day";
import { type FoundClauses, rightClauseFinder } from "./find-right-clauses";
import { type NamedClause, QUESTION_COLUMNS, type QuestionRow, readAsked, readExpected } from "./read-question-row";

const MOST_ROWS = MOST_QUESTIONS * MOST_RIGHT_CLAUSES;

const optionsSchema = z.object({ dryRun: z.boolean(), dateOrder: dateOrderSchema });

type Line = { row: QuestionRow; expected?: NamedClause | "silent" | null; found?: FoundClauses; failed?: RowResult };

/** The rows that share one question. Each row may name a different right clause. */
type Group = { asked: Asked; lines: Line[] };

/** Imports questions from a file. A question that is already saved gets the right clauses that the file names. */
export async function importQuestions(
  member: Member,
  bytes: Uint8Array,
  options: unknown,
  hold?: ImportProgress["hold"],
): Promise<ImportReport> {
  requireRole(member, "editor");
  const { dryRun, dateOrder } = validate(optionsSchema, options);
  const table = await readTableApart(bytes, QUESTION_COLUMNS);
  if (table.rows.length > MOST_ROWS)
    throw new AppError("invalid_request", `The file has more than ${MOST_ROWS.toLocaleString("en")} rows.`);
  checkDateOrder(table.rows, ["day"], dateOrder);
  const { groups, unread } = await readGroups(member, table.rows, dateOrder);

  const plan = dryRun
    ? planImport(groups, await listSavedQuestions(member))
    : await inWorkspace(member, async (tx) => {
        await hold?.(tx);
        const planned = planImport(groups, await lockSavedQuestions(tx, member));
        const { added, changed } = planned;
        await addQuestions(tx, added);
        for (const question of changed) await replaceQuestion(tx, question);
        const detail = `${added.length} added, ${changed.length} changed`;
        if (added.length || changed.length)
          await recordChange(tx, member, { area: "answers", action: "Imported test questions", detail });
        return planned;
      });
  return makeImportReport(table, [...unread, ...plan.results], { dryRun });
}

async function readGroups(
  member: Member,
  rows: QuestionRow[],
  dateOrder: DateOrder,
): Promise<{ groups: Map<string, Group>; unread: RowResult[] }> {
  const find = await rightClauseFinder(
    member,
    rows.map(({ values }) => values.document),
  );
  const groups = new Map<string, Group>();
  const unread: RowResult[] = [];
  for (const row of rows) {
    const line: Line = { row };
    let asked: Asked | undefined;
    try {
      asked = readAsked(row, dateOrder);
      line.expected = readExpected(row);
      if (line.expected && line.expected !== "silent") line.found = await find(asked, line.expected);
    } catch (error) {
      line.failed = failedRow(row, error);
    }
    if (asked) {
      const group = groups.get(identityOf(asked)) ?? { asked, lines: [] };
      group.lines.push(line);
      groups.set(identityOf(asked), group);
    } else if (line.failed) unread.push(line.failed);
  }
  return { groups, unread };
}

type Plan = { added: WrittenQuestion[]; changed: WrittenQuestion[]; results: RowResult[] };

function planImport(groups: Map<string, Group>, saved: SavedQuestion[]): Plan {
  const existing = new Map(saved.map((each) => [identityOf(asAsked(each)), each]));
  const plan: Plan = { added: [], changed: [], results: [] };
  for (const [identity, { asked, lines }] of groups) {
    const old = existing.get(identity);
    const silent = lines.some(({ expected }) => expected === "silent");
    const right = [
      ...new Map(lines.flatMap(({ found }) => found?.places ?? []).map((at) => [at.clauseId, at])).values(),
    ];
    const isFull = !old && saved.length + plan.added.length >= MOST_QUESTIONS;
    const result = !old ? "added" : saysTheSame(old, lines, silent, right) ? "unchanged" : "changed";
    const fault =
      old && result === "unchanged"
        ? failedLine(lines)
        : (faultOf(lines, silent, right) ?? (isFull && TOO_MANY_QUESTIONS));
    if (fault) {
      plan.results.push(
        ...lines.map(({ row, failed }): RowResult => failed ?? { row, result: "failed", detail: fault }),
      );
      continue;
    }
    const earlier = asked.earlier.map((question) => ({ question }));
    if (!old) plan.added.push({ ...asked, earlier, id: crypto.randomUUID(), silent, right });
    else if (result === "changed") plan.changed.push({ ...old, answerId: undefined, silent, right });
    const unscored =
      !old && !silent && !right.length ? "It has no right clause, and is not scored until it has." : undefined;
    for (const { row, found } of lines) {
      const detail = `${asked.question.slice(0, 200)} → ${found?.name ?? (silent ? "the documents are silent" : "no clause named")}`;
      plan.results.push({
        row,
        result,
        detail,
        warning: result === "unchanged" ? undefined : (found?.warning ?? unscored),
      });
    }
  }
  return plan;
}

/**
 * All of a question's rows fail together. Otherwise, importing only the corrected rows would drop the other rows'
 * clauses.
 */
function failedLine(lines: Line[]): string | undefined {
  const failed = lines.find((line) => line.failed);
  return failed && `Line ${failed.row.line}, which has the same question, failed.`;
}

function faultOf(lines: Line[], silent: boolean, right: ClauseSpan[]): string | undefined {
  if (silent && right.length)
    return "One row of this question names a clause, and another says that the documents are silent.";
  if (right.length > MOST_RIGHT_CLAUSES) return `A question can have at most ${MOST_RIGHT_CLAUSES} right clauses.`;
  return failedLine(lines);
}

/**
 * Whether the rows leave a test question unchanged. Quotes are compared as well as ids, because an exported quote may
 * now resolve to a newer edition.
 */
function saysTheSame(old: SavedQuestion, lines: Line[], silent: boolean, right: ClauseSpan[]): boolean {
  if (!right.length) return !silent || old.silent;
  const listOf = (keys: string[]): string => [...new Set(keys)].sort().join("\n");
  const idsOf = (places: ClauseSpan[]): string => listOf(places.map(({ clauseId }) => clauseId));
  const named = lines.flatMap(({ expected }) => (expected && expected !== "silent" ? [expected] : []));
  const quotes = listOf(named.map(({ document, quote }) => `${document} ${lettersAndDigits(quote)}`));
  const oldQuotes = listOf(old.right.map(({ documentKey, quote }) => `${documentKey} ${lettersAndDigits(quote)}`));
  return !silent && (idsOf(right) === idsOf(old.right) || quotes === oldQuotes);
}
