import { sql } from "drizzle-orm";
import { z } from "zod";
import { answers } from "@/db/schema/answers";
import { retentionPeriods } from "@/db/schema/privacy";
import { inWorkspace } from "@/db/workspace-transaction";
import { recordChange } from "@/lib/access/record-change";
import { type Member, requireRole } from "@/lib/access/scopes";
import { validate } from "@/lib/base/validate";
import { inWorkspaceWithJobs } from "@/lib/platform/jobs";
import { isExpiredAnswer, isExpiredConversation, isHeld } from "./expired";

const RANGE = "must be a whole number from 1 to 36,500";
const daysSchema = z.int(RANGE).min(1, RANGE).max(36_500, RANGE);

/** What a period would remove if it were saved now. `held` conversations are as old, and stay. */
export type RetentionEffect = {
  days: number;
  conversations: number;
  openHandoffs: number;
  answers: number;
  held: number;
};

/** The period in days, or null when conversations are kept for good. */
export async function readRetention(member: Member): Promise<number | null> {
  requireRole(member, "owner");
  const [row] = await inWorkspace(member, (tx) => tx.select().from(retentionPeriods));
  return row?.days ?? null;
}

export async function previewRetention(member: Member, period: unknown): Promise<RetentionEffect> {
  requireRole(member, "owner");
  const { days } = validate(z.object({ days: daysSchema }), { days: period });
  return inWorkspace(member, async (tx) => {
    const [counts] = await tx.execute<Pick<RetentionEffect, "conversations" | "openHandoffs" | "held">>(sql`
      select count(*) filter (where not held)::int as conversations, count(*) filter (where held)::int as held,
        count(*) filter (where waiting and not held)::int as "openHandoffs"
      from (
        select ${isHeld} as held, id in (select conversation_id from handoffs where state = 'open') as waiting
        from conversations where ${isExpiredConversation(days)}) expired`);
    const { conversations = 0, openHandoffs = 0, held = 0 } = counts ?? {};
    return { days, conversations, openHandoffs, held, answers: await tx.$count(answers, isExpiredAnswer(days)) };
  });
}

export async function changeRetention(member: Member, period: unknown): Promise<void> {
  requireRole(member, "owner");
  const { days } = validate(z.object({ days: daysSchema.nullable() }), { days: period });
  await inWorkspaceWithJobs(member, async (tx, enqueue) => {
    if (days === null) {
      await tx.delete(retentionPeriods);
    } else {
      await tx
        .insert(retentionPeriods)
        .values({ days })
        .onConflictDoUpdate({ target: retentionPeriods.workspaceId, set: { days } });
      await enqueue("apply-retention", member.workspaceId);
    }
    const detail = days === null ? "off" : `${days} ${days === 1 ? "day" : "days"}`;
    await recordChange(tx, member, { area: "privacy", action: "Changed the retention period", detail });
  });
}
