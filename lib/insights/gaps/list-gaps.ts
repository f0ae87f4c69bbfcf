import { isNull, sql } from "drizzle-orm";
import { z } from "zod";
import { gapQuestions } from "@/db/schema/insights";
import { inWorkspace } from "@/db/workspace-transaction";
import type { Member } from "@/lib/access/scopes";
import { cutPage, decodeCursor, instantSchema } from "@/lib/base/cursor";
import { validate } from "@/lib/base/validate";
import { GAP_STATES, type Gap, selectGaps } from "./select-gaps";

const PAGE_SIZE = 25;

const filterSchema = z.strictObject({
  state: z.enum(GAP_STATES, `must be one of ${GAP_STATES.join(", ")}`).default("open"),
  cursor: z.string().optional(),
});

const placeSchema = z.tuple([z.int32(), instantSchema, z.guid()]);

/** `waiting` questions have yet to be grouped. */
type GapPage = { state: Gap["state"]; gaps: Gap[]; waiting: number; nextCursor: string | null };

/** The most asked first. */
export async function listGaps(member: Member, filter: unknown = {}): Promise<GapPage> {
  const { state, cursor } = validate(filterSchema, filter);
  const [count, time, id] = decodeCursor(placeSchema, cursor) ?? [];
  const after = id ? sql`(count, last, id) < (${count}::int, ${time}::timestamptz, ${id}::uuid)` : sql`true`;
  const page = sql`where state = ${state} and ${after} order by count desc, last desc, id desc limit ${PAGE_SIZE + 1}`;
  return inWorkspace(member, async (tx) => {
    const rows = await selectGaps(tx, sql`gap_id is not null`, page);
    const { page: gaps, nextCursor } = cutPage(rows, PAGE_SIZE, (last) => [last.count, last.lastAskedAt, last.id]);
    return { state, gaps, waiting: await tx.$count(gapQuestions, isNull(gapQuestions.gapId)), nextCursor };
  });
}
