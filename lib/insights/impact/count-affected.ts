import { sql } from "drizzle-orm";
import { inWorkspace } from "@/db/workspace-transaction";
import type { Member } from "@/lib/access/scopes";
import { answersCiting, CUSTOMER_OF_ANSWER, findAffectedClauses } from "./affected";
import type { Impact } from "./open-impact";

type AffectedCounts = { answers: number; customers: number };

export function countAffected(member: Member, impact: Impact): Promise<AffectedCounts> {
  return inWorkspace(member, async (tx) => {
    const [counts] = await tx.execute<AffectedCounts>(sql`
      select coalesce(sum(answers), 0)::int as answers, count(customer)::int as customers from (
        select ${CUSTOMER_OF_ANSWER} as customer, count(*) as answers
        from answers where id in (${answersCiting(await findAffectedClauses(tx, impact))}) group by 1) grouped`);
    return counts ?? { answers: 0, customers: 0 };
  });
}
