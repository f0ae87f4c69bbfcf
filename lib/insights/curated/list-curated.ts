import { sql } from "drizzle-orm";
import { z } from "zod";
import { inWorkspace } from "@/db/workspace-transaction";
import { readerFor } from "@/lib/access/reader";
import type { Member } from "@/lib/access/scopes";
import { cleanText } from "@/lib/base/clean-text";
import { decodeCursor, encodeCursor, instantSchema } from "@/lib/base/cursor";
import { checkGrounds } from "./check-grounds";
import type { ListedCurated } from "./curated";
import { selectCurated } from "./select-curated";

const PAGE_SIZE = 50;

/** Newest first. `q` is looked for in the question and the text. */
export async function listCurated(
  member: Member,
  { q = "", cursor }: { q?: string; cursor?: string } = {},
): Promise<{ curated: ListedCurated[]; nextCursor: string | null }> {
  const [time, id] = decodeCursor(z.tuple([instantSchema, z.guid()]), cursor) ?? [];
  const { today } = await readerFor(member, {});
  await checkGrounds(member, today);
  const after = time ? sql`(c.created_at, c.id) < (${time}::timestamptz, ${id}::uuid)` : sql`true`;
  const rows = await inWorkspace(member, (tx) =>
    selectCurated(
      tx,
      today,
      sql`${after} and strpos(lower(d.title || ' ' || c.text), lower(${cleanText(q)})) > 0
        order by c.created_at desc, c.id desc limit ${PAGE_SIZE + 1}`,
    ),
  );
  const last = rows.length > PAGE_SIZE && rows[PAGE_SIZE - 1];
  return { curated: rows.slice(0, PAGE_SIZE), nextCursor: last ? encodeCursor([last.createdAt, last.id]) : null };
}
