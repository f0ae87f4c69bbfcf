import { and, desc, eq, sql } from "drizzle-orm";
import { z } from "zod";
import { answers } from "@/db/schema/answers";
import { inWorkspace } from "@/db/workspace-transaction";
import type { Member } from "@/lib/access/scopes";
import type { Answer } from "@/lib/answers/answer";
import type { AnswerRecord } from "@/lib/answers/answer-record";
import { decodeCursor, encodeCursor } from "@/lib/base/cursor";
import { validate } from "@/lib/base/validate";

const PAGE_SIZE = 50;

export const answerFilterSchema = z.strictObject({
  outcome: z.enum(answers.outcome.enumValues, `must be one of ${answers.outcome.enumValues.join(", ")}`).optional(),
  withheld: z.stringbool("must be true or false").optional(),
  cursor: z.string().optional(),
});

export type ListedAnswer = Pick<Answer, "id" | "outcome" | "mode"> & {
  question: string;
  reader: AnswerRecord["reader"];
  /** How many sentences were withheld. */
  withheld: number;
  /** Whether a pause or a topic for a person came before any search, so that `not_found` says nothing of the documents. */
  steppedAside: boolean;
  askedAt: string;
};

/** From the checks, since the withheld words themselves go when a document is deleted. */
const withheldCount = sql<number>`jsonb_array_length(jsonb_path_query_array(record, '$.checks[*] ? (@.objection != null)'))`;

/** Newest first. `filter` is a query string's values. */
export async function listAnswers(
  member: Member,
  filter: unknown = {},
): Promise<{ answers: ListedAnswer[]; nextCursor: string | null }> {
  const { outcome, withheld, cursor } = validate(answerFilterSchema, filter);
  const [time, id] = decodeCursor(z.tuple([z.iso.datetime({ offset: true }), z.guid()]), cursor) ?? [];
  return inWorkspace(member, async (tx) => {
    const rows = await tx
      .select({
        id: answers.id,
        question: answers.question,
        outcome: answers.outcome,
        mode: answers.mode,
        reader: sql<AnswerRecord["reader"]>`record -> 'reader'`,
        withheld: withheldCount,
        steppedAside: sql<boolean>`outcome = 'not_found' and record ->> 'search' is null`,
        // As text, because a Date would lose the microseconds that the next page starts from.
        askedAt: sql<string>`to_json(created_at) #>> '{}'`,
      })
      .from(answers)
      .where(
        and(
          outcome && eq(answers.outcome, outcome),
          withheld === undefined ? undefined : sql`(${withheldCount} > 0) = ${withheld}`,
          time ? sql`(created_at, id) < (${time}::timestamptz, ${id}::uuid)` : undefined,
        ),
      )
      .orderBy(desc(answers.createdAt), desc(answers.id))
      .limit(PAGE_SIZE + 1);
    const last = rows.length > PAGE_SIZE && rows[PAGE_SIZE - 1];
    return {
      answers: rows.slice(0, PAGE_SIZE).map((row) => ({ ...row, askedAt: new Date(row.askedAt).toISOString() })),
      nextCursor: last ? encodeCursor([last.askedAt, last.id]) : null,
    };
  });
}
