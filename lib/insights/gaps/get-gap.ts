import { sql } from "drizzle-orm";
import type { feedback } from "@/db/schema/conversations";
import type { gapQuestions } from "@/db/schema/insights";
import { inWorkspace } from "@/db/workspace-transaction";
import type { Member } from "@/lib/access/scopes";
import { cutPage } from "@/lib/base/cursor";
import { AppError } from "@/lib/base/errors";
import { isUuid } from "@/lib/base/validate";
import { beyondCursor } from "@/lib/insights/beyond-cursor";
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
  const after = beyondCursor(cursor, sql`created_at, answer_id`);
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
    const { page, nextCursor } = cutPage(rows, PAGE_SIZE, ({ askedAt, answerId }) => [askedAt, answerId]);
    return { ...gap, questions: page, nextCursor };
  });
}
