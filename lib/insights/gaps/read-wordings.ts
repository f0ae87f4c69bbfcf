import { sql } from "drizzle-orm";
import { arrayOf, type Transaction } from "@/db/workspace-transaction";

const QUESTIONS_READ = 40;
const LONGEST = 300;
/** A question of about this many characters names its subject and tells no story. */
const PLAIN_LENGTH = 35;

/** The ways in which each gap's latest questions were put: the commonest first, and among equals the plainest. */
export async function readWordings(tx: Transaction, gapIds: string[], most: number): Promise<Map<string, string[]>> {
  const rows = await tx.execute<{ id: string; wordings: string[] }>(sql`
    select id, array(
      select min(question) from (
        select (select left(question, ${LONGEST}) from answers where id = answer_id) as question, created_at
        from gap_questions where gap_id = gap.id order by created_at desc limit ${QUESTIONS_READ}) latest
      group by lower(rtrim(question, '?.! '))
      order by count(*) desc, min(abs(length(question) - ${PLAIN_LENGTH})), max(created_at) desc limit ${most}) as wordings
    from unnest(${arrayOf("uuid", gapIds)}) as gap (id)`);
  return new Map(rows.map(({ id, wordings }) => [id, wordings]));
}
