import { type SQL, sql } from "drizzle-orm";
import { inWorkspace } from "@/db/workspace-transaction";
import type { Member } from "@/lib/access/scopes";
import { describeAnswering } from "@/lib/insights/status/describe-answering";
import { countLiveWorkers } from "@/lib/platform/queue/worker-heartbeat";

/** Counting stops here, so that the cost does not grow with the workspace. */
const MOST_COUNTED = 100;
/** New gaps are counted among this many of the latest unanswered questions. */
const MOST_GAP_QUESTIONS = 2000;

/** `id` is that of the newest failure, so that one link can lead to it. */
type Failures = { count: number; id: string | null };

/** What has gone wrong in a workspace. Deliveries, mails and gaps count for seven days. */
export type Troubles = {
  failedDocuments: number;
  failedSyncs: number;
  /** Hand-offs that have not reached a mailbox, a help desk or a webhook. `id` is a hand-off's. */
  undeliveredHandOffs: Failures;
  /** Events about documents that have not reached a webhook. */
  undeliveredEvents: number;
  /** Conversations with a reply that could not be mailed and that the customer has not seen. `id` is a conversation's. */
  unmailedReplies: Failures;
  newGaps: number;
  isModelFailing: boolean;
  isWorkerDown: boolean;
};

const WEEK_AGO = sql`now() - interval '7 days'`;

const count = (rows: SQL): SQL => sql`(select count(*)::int from (${rows} limit ${MOST_COUNTED}) few)`;

/** `rows` has the columns `id` and `at`, and is ordered newest first. */
const failures = (rows: SQL): SQL => sql`(
  select json_build_object('count', count(distinct id), 'id', (array_agg(id order by at desc))[1])
  from (${rows} limit ${MOST_COUNTED}) few)`;

export async function listTroubles(member: Member): Promise<Troubles> {
  const undelivered = sql`deliveries where state <> 'delivered' and error is not null and attempted_at > ${WEEK_AGO}`;
  const query = sql`select
    ${count(sql`select distinct document_id from (
      select document_id from editions e where status = 'failed' and exists (
        select from documents where id = e.document_id and deleted_at is null and retired_at is null offset 0)
      limit ${MOST_COUNTED}) failed`)} as "failedDocuments",
    ${count(sql`select from sources where error is not null and status in ('failed', 'synced')`)} as "failedSyncs",
    ${failures(sql`select handoff_id as id, attempted_at as at from ${undelivered} and exists (
      select from handoffs where id = handoff_id and state = 'open' offset 0)
      order by attempted_at desc`)} as "undeliveredHandOffs",
    ${count(sql`select from ${undelivered} and handoff_id is null`)} as "undeliveredEvents",
    ${failures(sql`select conversation_id as id, created_at as at from reply_mails m
      where state = 'failed' and created_at > ${WEEK_AGO} and exists (
        select from conversations where id = m.conversation_id and customer_seen < m.last_position offset 0)
      order by created_at desc`)} as "unmailedReplies",
    ${count(sql`select distinct gap_id from (
      select gap_id from gap_questions where state = 'open' and created_at > ${WEEK_AGO}
      order by created_at desc limit ${MOST_GAP_QUESTIONS}) latest where gap_id is not null`)} as "newGaps"`;
  const [[counts], models, workers] = await Promise.all([
    inWorkspace(member, (tx) => tx.execute<Omit<Troubles, "isModelFailing" | "isWorkerDown">>(query)),
    describeAnswering(member),
    countLiveWorkers(),
  ]);
  if (!counts) throw new Error("A query without a FROM gave no row.");
  return { ...counts, isModelFailing: models.some(({ state }) => state === "fault"), isWorkerDown: workers === 0 };
}
