import { and, asc, eq, sql } from "drizzle-orm";
import { answers, citations, leftToPerson } from "@/db/schema/answers";
import { clauses } from "@/db/schema/readings";
import { inWorkspace } from "@/db/workspace-transaction";
import type { Reader } from "@/lib/access/scopes";
import type { Reply } from "@/lib/answers/answer";
import type { Place } from "@/lib/search/load-clauses";
import type { Query } from "@/lib/search/passage";

type LastAnswer = { missed: boolean; cited: Place[]; replies: Reply[] };

/** Whether the history's last answer found nothing, the first clause that it cited, and what it offered. Another reader's is ignored. */
export async function findLastAnswer(reader: Reader, query: Query): Promise<LastAnswer> {
  const id = query.history?.findLast(({ role }) => role === "assistant")?.answerId;
  const isTheirs = sql`${answers.subject} is not distinct from ${reader.subject}::text
    and ${answers.customerId} is not distinct from ${reader.customerId}::text`;
  const [row] = id
    ? await inWorkspace(reader, (tx) =>
        tx
          .select({
            missed: sql<boolean>`outcome = 'not_found' and not ${leftToPerson}`,
            replies: answers.replies,
            place: { readingId: clauses.readingId, ordinal: clauses.ordinal },
          })
          .from(answers)
          .leftJoin(citations, eq(citations.answerId, answers.id))
          .leftJoin(clauses, eq(clauses.id, citations.clauseId))
          .where(and(eq(answers.id, id), isTheirs))
          .orderBy(asc(citations.position))
          .limit(1),
      )
    : [];
  return { missed: row?.missed ?? false, cited: row?.place ? [row.place] : [], replies: row?.replies ?? [] };
}
