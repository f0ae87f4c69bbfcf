import { and, desc, eq, inArray, isNotNull, sql } from "drizzle-orm";
import { qualityResults, qualityRuns } from "@/db/schema/quality";
import { clauses } from "@/db/schema/readings";
import { inWorkspace, type Transaction } from "@/db/workspace-transaction";
import type { Member } from "@/lib/access/scopes";
import type { AnswerOutcome } from "@/lib/answers/answer";
import { AppError } from "@/lib/base/errors";
import { LOSSES, type Loss } from "@/lib/evaluation/find-loss";
import { lettersAndDigits } from "@/lib/evaluation/find-quotes";
import { type ClauseOffer, offerClauses } from "@/lib/evaluation/saved/offer-clauses";
import { canBeScored, type SavedQuestion, selectSavedQuestions } from "@/lib/evaluation/saved/saved-question";
import { changeOf, type ScoreChange, type StagedResult, type StageScore, scoreStage } from "./score-stages";

export type TestRun = Omit<typeof qualityRuns.$inferSelect, "workspaceId"> &
  Record<"total" | "asked" | "right", number>;

type QuestionResult = StagedResult & {
  outcome: AnswerOutcome | null;
  citedClauseIds: string[];
  warning: string | null;
};

/** `result` is from the last finished run. It is null if the question was added or edited since. */
export type ReportedQuestion = SavedQuestion & { result: QuestionResult | null; change: ScoreChange | null };

export type QualityReport = {
  /** Latest first. A cancelled or failed run is listed until the next one starts, and is never scored. */
  runs: TestRun[];
  /** The scores of the last finished run. */
  scores: {
    run: TestRun;
    before: TestRun | null;
    overall: StageScore;
    stages: (StageScore & { stage: Loss })[];
  } | null;
  questions: ReportedQuestion[];
};

export function reportQuality(member: Member): Promise<QualityReport> {
  return inWorkspace(member, async (tx) => {
    const runs = await selectRuns(tx);
    const [run, before = null] = runs.filter(({ state, total }) => state === "done" && total > 0);
    const rows = await tx
      .select()
      .from(qualityResults)
      .where(
        and(inArray(qualityResults.runId, [run?.id ?? [], before?.id ?? []].flat()), isNotNull(qualityResults.outcome)),
      );
    const [now, then] = [rows.filter(({ runId }) => runId === run?.id), rows.filter(({ runId }) => runId !== run?.id)];
    const [latest, earlier] = [now, then].map((results) => new Map(results.map((each) => [each.questionId, each])));
    const questions = (await selectSavedQuestions(tx)).map((saved): ReportedQuestion => {
      const found = latest?.get(saved.id);
      const result = found?.revision === saved.revision ? found : null;
      return { ...saved, result, change: result && changeOf(result, earlier?.get(saved.id)) };
    });
    const stages = LOSSES.map((stage) => ({ stage, ...scoreStage(stage, now, then) }));
    const scores = run ? { run, before, overall: scoreStage("overall", now, then), stages } : null;
    return { runs, scores, questions };
  });
}

function selectRuns(tx: Transaction): Promise<TestRun[]> {
  const { id, state, error, advancedAt, createdAt } = qualityRuns;
  const { questionId, outcome, lostAt, runId } = qualityResults;
  return tx
    .select({
      ...{ id, state, error, advancedAt, createdAt },
      total: sql<number>`count(${questionId})::int`,
      asked: sql<number>`count(${outcome})::int`,
      right: sql<number>`(count(${outcome}) - count(${lostAt}))::int`,
    })
    .from(qualityRuns)
    .leftJoin(qualityResults, eq(runId, id))
    .groupBy(qualityRuns.workspaceId, id)
    .orderBy(desc(createdAt));
}

/** Returns one test question, with its right clauses and the clauses that its answer cited in the last run. */
export async function reportQuestion(
  member: Member,
  id: string,
): Promise<{ question: ReportedQuestion; right: ClauseOffer[]; cited: ClauseOffer[] }> {
  const question = (await reportQuality(member)).questions.find((each) => each.id === id);
  if (!question) throw new AppError("not_found", "There is no such test question.");
  const ids = question.result?.citedClauseIds ?? [];
  const texts = await inWorkspace(member, (tx) =>
    tx.select({ id: clauses.id, text: clauses.text }).from(clauses).where(inArray(clauses.id, ids)),
  );
  const whole = ids.map((clauseId) => ({
    clauseId,
    start: 0,
    end: texts.find((each) => each.id === clauseId)?.text.length ?? 0,
  }));
  return { question, right: await offerClauses(member, question.right), cited: await offerClauses(member, whole) };
}

/**
 * Returns every filter value that matches a question, most urgent first. A missed question also matches the stage where
 * it was lost.
 */
function statesOf(question: ReportedQuestion): string[] {
  const { result, change } = question;
  if (!canBeScored(question)) return ["incomplete"];
  if (!result) return ["new"];
  return [...(change ? [change] : []), ...(result.lostAt ? ["missed", result.lostAt] : ["right"])];
}

const ORDER = ["broke", "missed", "incomplete", "new", "mended", "right"];

/** Filters questions by text and result. Those that need attention come first, and within each state the newest. */
export function filterQuestions(all: ReportedQuestion[], filter: { q?: string; result?: string }): ReportedQuestion[] {
  const fold = (text: string): string => lettersAndDigits(text.normalize("NFD").replace(/[\u0300-\u036f]/g, ""));
  const words = (filter.q ?? "").split(/\s+/).map(fold).filter(Boolean);
  const hasWords = ({ question, right }: ReportedQuestion): boolean => {
    const text = words.length ? fold([question, ...right.map(({ title }) => title)].join(" ")) : "";
    return words.every((word) => text.includes(word));
  };
  const rank = (question: ReportedQuestion): number => ORDER.indexOf(statesOf(question)[0] ?? "");
  return all
    .filter((question) => hasWords(question) && (!filter.result || statesOf(question).includes(filter.result)))
    .reverse()
    .sort((a, b) => rank(a) - rank(b));
}
