import { asc, eq, sql } from "drizzle-orm";
import { curatedQuestions } from "@/db/schema/insights";
import { inWorkspace } from "@/db/workspace-transaction";
import { readerFor } from "@/lib/access/reader";
import type { Member } from "@/lib/access/scopes";
import { isUuid } from "@/lib/base/validate";
import { checkGrounds } from "./check-grounds";
import { type Curated, noSuchCurated, type SourceClause, type Trouble } from "./curated";
import { describeSources } from "./describe-sources";
import { groundStates } from "./ground-states";
import { selectCurated } from "./select-curated";

type State = { clauseId: string; successorId: string | null; trouble: Trouble | null };

export async function getCurated(member: Member, id: string): Promise<Curated> {
  if (!isUuid(id)) throw noSuchCurated();
  const { today } = await readerFor(member, {});
  await checkGrounds(member, today);
  return inWorkspace(member, async (tx) => {
    const [curated] = await selectCurated(tx, today, sql`c.id = ${id}`);
    if (!curated) throw noSuchCurated();
    const questions = await tx
      .select({ question: curatedQuestions.question })
      .from(curatedQuestions)
      .where(eq(curatedQuestions.curatedId, id))
      .orderBy(asc(curatedQuestions.position));
    const states = await tx.execute<State>(sql`
      select clause_id as "clauseId", successor_id as "successorId", trouble
      from (${groundStates(today)}) g where curated_id = ${id} order by position`);
    const ids = states.flatMap(({ clauseId, successorId }) => (successorId ? [clauseId, successorId] : [clauseId]));
    const sources = await describeSources(tx, ids);
    const source = (clauseId: string | null): SourceClause | null =>
      sources.find((each) => each.id === clauseId) ?? null;
    return {
      ...curated,
      phrasings: questions.map(({ question }) => question).filter((question) => question !== curated.question),
      grounds: states.map(({ clauseId, successorId, trouble }) => ({
        clauseId,
        trouble,
        clause: source(clauseId),
        successor: source(successorId),
      })),
    };
  });
}
