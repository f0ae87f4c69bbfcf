import { inArray } from "drizzle-orm";
import { clauses } from "@/db/schema/readings";
import { inWorkspace } from "@/db/workspace-transaction";
import type { Member } from "@/lib/access/scopes";
import { AppError } from "@/lib/base/errors";
import { type ClauseOffer, offerClauses } from "@/lib/evaluation/saved/offer-clauses";
import { type ReportedQuestion, reportQuality } from "./report-quality";

/** One saved question, with its right clauses and those that the last run's answer cited. */
export async function reportQuestion(
  member: Member,
  id: string,
): Promise<{ question: ReportedQuestion; right: ClauseOffer[]; cited: ClauseOffer[] }> {
  const question = (await reportQuality(member)).questions.find((each) => each.id === id);
  if (!question) throw new AppError("not_found", "There is no such saved question.");
  const ids = question.result?.citedClauseIds ?? [];
  const texts = await inWorkspace(member, (tx) =>
    tx.select({ id: clauses.id, text: clauses.text }).from(clauses).where(inArray(clauses.id, ids)),
  );
  const whole = ids.map((clauseId) => ({
    clauseId,
    start: 0,
    end: texts.find((each) => each.id === clauseId)?.text.length ?? 0,
  }));
  return { question, right: await offerClauses(member, question.right), cited: await offerClauses(member, whole) };
}
