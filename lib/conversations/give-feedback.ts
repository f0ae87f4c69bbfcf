import { and, eq, sql } from "drizzle-orm";
import { z } from "zod";
import { answers } from "@/db/schema/answers";
import { feedback } from "@/db/schema/conversations";
import type { Reader } from "@/lib/access/scopes";
import { noteGap } from "@/lib/answers/record/note-gap";
import { AppError } from "@/lib/base/errors";
import { isUuid } from "@/lib/base/validate";
import { inWorkspaceWithJobs } from "@/lib/platform/jobs";
import { FEEDBACK_REASONS, type Feedback, MAX_COMMENT_LENGTH } from "./chat-message";
import { optionalText, refuseTooLong } from "./typed-text";

export const feedbackSchema = z.object({
  rating: z.enum(["up", "down"], 'must be "up" or "down"'),
  reason: z.enum(FEEDBACK_REASONS, `must be one of ${FEEDBACK_REASONS.join(", ")}`).optional(),
  comment: optionalText,
}) satisfies z.ZodType<Feedback>;

/** Replaces what the reader thinks of one of their own answers. Null withdraws it. */
export async function giveFeedback(reader: Reader, answerId: string, given: Feedback | null): Promise<void> {
  refuseTooLong("comment", given?.comment, MAX_COMMENT_LENGTH);
  const isTheirs = and(eq(answers.id, answerId), sql`${answers.subject} = ${reader.subject}::text`);
  await inWorkspaceWithJobs(reader, async (tx, enqueue) => {
    const found = isUuid(answerId)
      ? await tx.select({ id: answers.id }).from(answers).where(isTheirs).for("key share")
      : [];
    if (!found.length) throw new AppError("not_found", "There is no such answer.");
    if (given) {
      const values = { rating: given.rating, reason: given.reason ?? null, comment: given.comment ?? null };
      await tx
        .insert(feedback)
        .values({ answerId, ...values })
        .onConflictDoUpdate({ target: [feedback.workspaceId, feedback.answerId], set: values });
    } else await tx.delete(feedback).where(eq(feedback.answerId, answerId));
    await noteGap(tx, enqueue, reader, answerId);
  });
}
