import { and, asc, isNull, sql } from "drizzle-orm";
import { answers, conversations } from "@/db/schema/answers";
import { inWorkspace } from "@/db/workspace-transaction";
import { recordChange } from "@/lib/access/record-change";
import { type Member, requireRole } from "@/lib/access/scopes";
import { customerTraces } from "@/lib/erasure/customer-traces";
import { surveyCustomer } from "@/lib/erasure/survey-customer";
import { jsonEntry, streamZip } from "@/lib/platform/stream-zip";
import { getCustomer, noSuchCustomer } from "@/lib/workspaces/customers";
import { addConversation, addRecord } from "./add-conversation";
import { addOriginals } from "./add-originals";
import type { Export } from "./export-hold";
import { readOtherRows } from "./read-other-rows";

/** What staff asked can quote staff documents and future editions, so it is kept apart from what may be passed on. */
const folderOf = ({ byStaff }: { byStaff: boolean }): string => (byStaff ? "staff-only/" : "");

/** All that is held on a customer, stored or not, with the documents that are addressed to them. */
export async function exportCustomer(member: Member, id: string): Promise<Export> {
  requireRole(member, "editor");
  const traces = customerTraces(id);
  const survey = await surveyCustomer(member, id);
  if (!survey) throw noSuchCustomer();
  const customer = survey.stored ? await getCustomer(member, id) : { id };
  const { talks, asked, others } = await inWorkspace(member, async (tx) => {
    await recordChange(tx, member, { area: "privacy", action: "Exported a customer", subjectId: id, subject: id });
    return {
      talks: await tx
        .select({ id: conversations.id, byStaff: sql<boolean>`${conversations.subject} <> ${traces.audience}` })
        .from(conversations)
        .where(traces.conversations)
        .orderBy(asc(conversations.createdAt)),
      asked: await tx
        .select({ id: answers.id, byStaff: sql<boolean>`record #>> '{reader,staff}' = 'true'` })
        .from(answers)
        .where(and(traces.answers, isNull(answers.conversationId))),
      others: await readOtherRows(tx, id, traces),
    };
  });
  const { zip } = streamZip(async (add) => {
    await add(jsonEntry("customer.json", { ...customer, stored: survey.stored, exportedAt: new Date() }));
    for (const talk of talks) await addConversation(member, add, `${folderOf(talk)}conversations/${talk.id}/`, talk.id);
    for (const answer of asked) await addRecord(member, add, `${folderOf(answer)}api/`, answer.id);
    for (const [table, rows] of others) await add(jsonEntry(`other/${table}.json`, rows));
    await addOriginals(member, add, traces.documents);
  });
  return { fileName: `customer-${id.replace(/[^\p{L}\p{N}@._-]+/gu, "-")}.zip`, zip };
}
