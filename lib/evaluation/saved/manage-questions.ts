import { eq } from "drizzle-orm";
import { z } from "zod";
import { savedQuestions } from "@/db/schema/quality";
import { inWorkspace } from "@/db/workspace-transaction";
import { recordChange } from "@/lib/access/audit/record-change";
import { type Member, requireRole } from "@/lib/access/scopes";
import { openClauses } from "@/lib/answers/citations/open-clauses";
import { AppError } from "@/lib/base/errors";
import { oneLine } from "@/lib/base/text/lines";
import { isUuid, validate } from "@/lib/base/validate";
import { checkVersion, versionOf } from "@/lib/base/version";
import { draftFromAnswer } from "./draft-from-answer";
import {
  type Asked,
  asAsked,
  askedSchema,
  type ClauseSpan,
  identityOf,
  MOST_QUESTIONS,
  MOST_RIGHT_CLAUSES,
} from "./question-fields";
import type { SavedQuestion } from "./saved-question";
import { addQuestions, lockSavedQuestions, replaceQuestion, TOO_MANY_QUESTIONS } from "./write-question";

const placeSchema = z.object({ clauseId: z.guid().toLowerCase(), start: z.int().min(0), end: z.int().min(0) });

const inputSchema = askedSchema
  .safeExtend({
    silent: z.boolean().default(false),
    right: z.array(placeSchema).default([]),
    answerId: z.guid().toLowerCase().optional(),
  })
  .refine(
    ({ silent, right }) => silent !== right.length > 0,
    "Choose the right clause, or else say that the documents are silent",
  )
  .refine(({ right }) => right.length <= MOST_RIGHT_CLAUSES, `Choose at most ${MOST_RIGHT_CLAUSES} clauses`);

/** Adds a test question, or replaces the one with this `id`. Returns its id. */
export async function saveQuestion(member: Member, input: unknown, id?: string, ifVersion?: string): Promise<string> {
  requireRole(member, "editor");
  const { answerId, ...sent } = validate(inputSchema, input);
  await checkPlaces(member, sent.right);
  const source = !id && answerId ? await draftFromAnswer(member, answerId) : undefined;
  return inWorkspace(member, async (tx) => {
    const all = await lockSavedQuestions(tx, member);
    const old = all.find((each) => each.id === id);
    if (id && !old) throw new AppError("not_found", "There is no such test question.");
    if (!id && all.length >= MOST_QUESTIONS) throw new AppError("conflict", TOO_MANY_QUESTIONS);
    const { right, ...given } = old ? checkQuestionVersion(ifVersion, old, sent) : sent;
    const identity = identityOf(given);
    if (all.some((each) => each !== old && identityOf(asAsked(each)) === identity))
      throw new AppError("conflict", "This question is saved already, for the same reader, day and product.");
    if (source && all.some((each) => each.answerId === answerId))
      throw new AppError("conflict", "This answer has been saved as a test already.");

    const known = (old ?? source)?.earlier ?? [];
    const earlier = given.earlier.map(
      (question) => known.find((each) => oneLine(each.question) === oneLine(question)) ?? { question },
    );
    const isUnchanged =
      old &&
      old.question === given.question &&
      identityOf(asAsked(old)) === identity &&
      old.silent === given.silent &&
      clausesOf(old.right) === clausesOf(right);
    if (isUnchanged) return old.id;
    const subjectId = id ?? crypto.randomUUID();
    const written = { ...given, id: subjectId, answerId, earlier, right };
    await (id ? replaceQuestion(tx, written) : addQuestions(tx, [written]));
    const action = id ? "Changed a test question" : "Added a test question";
    await recordChange(tx, member, { area: "answers", action, subjectId });
    return subjectId;
  });
}

function clausesOf(places: ClauseSpan[]): string {
  return places
    .map(({ clauseId }) => clauseId)
    .sort()
    .join();
}

async function checkPlaces(member: Member, right: ClauseSpan[]): Promise<void> {
  const clauses = await openClauses(
    member,
    right.map(({ clauseId }) => clauseId),
  );
  for (const { clauseId, start, end } of right) {
    const clause = clauses.get(clauseId);
    if (!clause) throw new AppError("not_found", "A clause that you chose has been deleted. Choose another.");
    if (clause.cite({ start, end }).quote.length !== end - start)
      throw new AppError("invalid_request", "The chosen words lie outside their clause.");
  }
}

/** Deletes a question with its results, so earlier runs are also scored without it. */
export async function deleteQuestion(member: Member, id: string): Promise<void> {
  requireRole(member, "editor");
  await inWorkspace(member, async (tx) => {
    const deleted = isUuid(id) ? await tx.delete(savedQuestions).where(eq(savedQuestions.id, id)).returning() : [];
    if (!deleted.length) throw new AppError("not_found", "There is no such test question.");
    await recordChange(tx, member, { area: "answers", action: "Deleted a test question", subjectId: id });
  });
}

type Given = Asked & { silent: boolean; right: ClauseSpan[] };

/**
 * The fields for the version check. Values that belong together form one field, so that a merge never keeps only half
 * of them.
 */
function editableOf({ question, earlier, customerId, groups, staff, asOf, product, silent, right }: Given) {
  return {
    question,
    earlier: earlier.map(oneLine),
    reader: { customerId, groups, staff },
    asOf,
    product,
    answer: { silent, clauses: [...new Set(right.map(({ clauseId }) => clauseId))].sort() },
  };
}

const asGiven = (saved: SavedQuestion): Given => ({ ...asAsked(saved), silent: saved.silent, right: saved.right });

export function questionVersion(saved: SavedQuestion): string {
  return versionOf(editableOf(asGiven(saved)));
}

/**
 * The optimistic concurrency check for a locked question. Returns the merged values to store, or throws on a conflict.
 */
function checkQuestionVersion(ifVersion: string | undefined, saved: SavedQuestion, given: Given): Given {
  const sent = editableOf(given);
  const { reader, answer, earlier, ...rest } = checkVersion(ifVersion, editableOf(asGiven(saved)), sent, {
    answer: saved.silent ? "The documents are silent" : saved.right.map(({ label, title }) => `${label}, ${title}`),
  });
  return {
    ...rest,
    ...reader,
    earlier: earlier === sent.earlier ? given.earlier : earlier,
    silent: answer.silent,
    right: answer === sent.answer ? given.right : saved.right,
  };
}
