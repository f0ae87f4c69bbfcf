import { sql } from "drizzle-orm";
import { z } from "zod";
import type { feedback } from "@/db/schema/conversations";
import type { gapQuestions } from "@/db/schema/insights";
import { inWorkspace } from "@/db/workspace-transaction";
import type { Member } from "@/lib/access/scopes";
import { decodeCursor, encodeCursor, instantSchema } from "@/lib/base/cursor";
import { AppError } from "@/lib/base/errors";
import { isUuid } from "@/lib/base/validate";
import { type Gap, selectGaps } from "./select-gaps";

const PAGE_SIZE = 50;

export type GapQuestion = Pick<typeof gapQuestions.$inferSelect, "answerId" | "cause" | "state"> &
  Pick<typeof feedback.$inferSelect, "reason" | "comment"> & { question: string; askedAt: string };

/** A gap with a page of its questions, newest first. */
export async function getGap(
  member: Member,
  id: string,
  cursor?: string,
): Promise<Gap & { questions: GapQuestion[]; nextCursor: string | null }> {
  const [time, answerId] = decodeCursor(z.tuple([instantSchema, z.guid()]), cursor) ?? [];
  const after = time ? sql`(created_at, answer_id) < (${time}::timestamptz, ${answerId}::uuid)` : sql`true`;
  return inWorkspace(member, async (tx) => {
    const [gap] = isUuid(id) ? await selectGaps(tx, sql`gap_id = ${id}`, sql``) : [];
    if (!gap) throw new AppError("not_found", "There is no such gap.");
    const rows = await tx.execute<GapQuestion>(sql`
      select q.answer_id as "answerId", cause, state, to_json(q.created_at) #>> '{}' as "askedAt", f.reason, f.comment,
        (select question from answers where id = q.answer_id)
      from (select * from gap_questions where gap_id = ${id} and ${after}
        order by created_at desc, answer_id desc limit ${PAGE_SIZE + 1}) q
      left join lateral (select reason, comment from feedback where answer_id = q.answer_id limit 1) f on true
      order by q.created_at desc, q.answer_id desc`);
    const last = rows.length > PAGE_SIZE && rows[PAGE_SIZE - 1];
    const nextCursor = last ? encodeCursor([last.askedAt, last.answerId]) : null;
    return { ...gap, questions: rows.slice(0, PAGE_SIZE), nextCursor };
  });
}
