import { and, eq, or, sql } from "drizzle-orm";
import type { qualityResults } from "@/db/schema/quality";
import { passages } from "@/db/schema/search";
import { arrayOf, inWorkspace } from "@/db/workspace-transaction";
import type { WorkerScope } from "@/lib/access/scopes";
import { FALLBACKS } from "@/lib/answers/record/answer-record";
import type { FinishedTurn } from "@/lib/answers/record/record-turn";
import { dryRunAnswer } from "@/lib/conversations/rules/dry-runs";
import { findLoss } from "@/lib/evaluation/find-loss";
import type { Scores } from "@/lib/evaluation/measures";
import type { ReadClause } from "@/lib/evaluation/saved/applicable-reading";
import { prepareQuestion } from "@/lib/evaluation/saved/prepare-question";
import type { SavedQuestion } from "@/lib/evaluation/saved/saved-question";
import type { ClauseToFollow, clauseFollower, FollowedClause } from "./follow-clauses";

export type ScoredQuestion = Omit<typeof qualityResults.$inferInsert, "runId" | "questionId">;

/**
 * Asks a test question without storing the answer, and checks at which stages its right clauses were found. Any one
 * right clause is enough to pass a stage.
 */
export async function scoreSavedQuestion(
  worker: WorkerScope,
  saved: SavedQuestion,
  follow: ReturnType<typeof clauseFollower>,
): Promise<ScoredQuestion> {
  const { reader, ask } = await prepareQuestion(worker, saved);
  const followed: FollowedClause[] = [];
  for (const right of saved.right) followed.push(await follow(reader, right));
  const trial = await dryRunAnswer(reader, ask);
  const { outcome, citations } = trial.answer;
  const found = followed.flatMap(({ clauses }) => clauses);
  const usable = found.filter(({ excluded }) => !excluded);
  const curated = await followCuratedGrounds(worker, trial, (ground) => follow(reader, ground));
  const isCuratedRight = curated.clauses.some(({ id }) => usable.some((right) => right.id === id));
  const scores: Scores = saved.silent
    ? { declined: Number(outcome !== "answered") }
    : {
        // If no document applies to the reader, parsing is not the cause, so coverage passes.
        coverage: Number(found.length > 0 || followed.every(({ applies }) => !applies)),
        ...(await scoreStages(worker, usable, trial)),
        ...(isCuratedRight && { cited: 1 }),
      };
  return {
    outcome,
    revision: saved.revision,
    scores,
    lostAt: findLoss(scores, usable.length > 0),
    citedClauseIds: [...new Set(citations.map(({ clauseId }) => clauseId))],
    warning: warningsOf(trial, followed, curated.isCited && scores.cited === 0).join(" ") || null,
  };
}

/**
 * A curated answer cites itself. To score it, this finds the clauses that it is based on in the wording that applies to
 * the reader.
 */
async function followCuratedGrounds(
  worker: WorkerScope,
  { answer, passages }: FinishedTurn,
  follow: (ground: ClauseToFollow) => Promise<FollowedClause>,
): Promise<{ isCited: boolean; clauses: ReadClause[] }> {
  const cited = new Set(answer.citations.map(({ documentId }) => documentId));
  const ids = passages.flatMap(({ curated, documentId }) => (curated && cited.has(documentId) ? documentId : []));
  if (!ids.length) return { isCited: false, clauses: [] };
  const grounds = await inWorkspace(worker, (tx) =>
    tx.execute<ClauseToFollow>(sql`
      select c.id as "clauseId", e.document_id as "documentId", c.label, c.text as quote
      from grounds g join clauses c on c.id = g.clause_id join readings r on r.id = c.reading_id join editions e on e.id = r.edition_id
      where g.curated_id = any(${arrayOf("uuid", ids)})`),
  );
  const clauses: ReadClause[] = [];
  for (const ground of grounds) clauses.push(...(await follow(ground)).clauses);
  return { isCited: true, clauses };
}

async function scoreStages(worker: WorkerScope, right: ReadClause[], trial: FinishedTurn): Promise<Scores> {
  const isRight = (id: string): boolean => right.some((clause) => clause.id === id);
  const fused = trial.record.search?.stages.fused ?? [];
  const near = fused.filter(({ readingId }) => right.some((clause) => clause.readingId === readingId));
  const isNear = near.map(({ readingId, passage }) =>
    and(eq(passages.readingId, readingId), eq(passages.ordinal, passage)),
  );
  const candidates = near.length
    ? await inWorkspace(worker, (tx) =>
        tx
          .select({ readingId: passages.readingId, parts: passages.parts })
          .from(passages)
          .where(or(...isNear)),
      )
    : [];
  const isRecalled = ({ readingId, ordinal }: ReadClause): boolean =>
    candidates.some((each) => each.readingId === readingId && each.parts.some(({ clause }) => clause === ordinal));
  return {
    recall: Number(right.some(isRecalled)),
    hit: Number(trial.passages.some(({ excerpts }) => excerpts.some(({ clause }) => isRight(clause.id)))),
    answered: Number(trial.answer.outcome === "answered"),
    cited: Number(trial.answer.citations.some(({ clauseId }) => isRight(clauseId))),
  };
}

function warningsOf(
  { record, capped }: FinishedTurn & { capped: boolean },
  followed: FollowedClause[],
  isOtherCurated: boolean,
): string[] {
  const { search, fallback } = record;
  return [
    isOtherCurated &&
      "A curated answer was given that does not rest on the right clause. If it is right, tick that clause on its page.",
    followed.some(({ reworded }) => reworded) &&
      "The right clause is worded differently in the edition that applies. Check that it still answers the question.",
    Boolean(search?.documentsInScope) &&
      !search?.embedder &&
      "Search by meaning was not ready, so it went by keyword alone.",
    capped && "The day’s token cap had been reached, so the answer was quoted.",
    fallback && `The answer was quoted, because ${FALLBACKS[fallback]}.`,
  ].filter((warning) => typeof warning === "string");
}
