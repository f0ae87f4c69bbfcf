import { sql } from "drizzle-orm";
import { database } from "@/db/client";
import type { Transaction } from "@/db/workspace-transaction";
import { MOST_QUESTIONS } from "@/lib/evaluation/saved/question-fields";
import { copyRows } from "./copy-rows";

/** The small document that is copied, and its key. */
export const TEMPLATE =
  "# Schedule\n\n## Limits\n\nThe most that we pay is £2,000.\n\n## Excess\n\nYou pay the first £100.\n";
export const TEMPLATE_KEY = "template";

/** Several filters at once. A few in a hundred of the copied rows pass them. */
export const FILTERS = {
  documents: "q=policy+schedule&audience=customer:&product=product+3&status=ready&retired=false&sort=title",
  answers: "q=reference&from=2020-01-01&outcome=answered&thumbs=up&handoff=none&withheld=false&held=false",
};

/** The creation time of row `n`. Rows are spread evenly over the past year, and the highest `n` is the newest. */
const timeOf = (count: number): string => `now() - interval '365 days' * (1 - n::float / ${count})`;
const idOf = (kind: string, number = "n"): string => `md5('${kind}' || ${number})::uuid`;

/**
 * Copies the rows of the database's only workspace until it has `count` more documents, customers and answers.
 * `fillMore` runs in the same transaction.
 */
export async function fillWorkspace(count: number, fillMore?: (tx: Transaction) => Promise<void>): Promise<void> {
  await database().transaction(async (tx) => {
    // The replica role skips foreign key checks.
    await tx.execute(
      sql`set local session_replication_role = replica; set local work_mem = '256MB'; set local jit = off`,
    );
    await fillDocuments(tx, count);
    await fillCustomers(tx, count);
    await fillAnswers(tx, count);
    await fillOversight(tx, count);
    await fillMore?.(tx);
  });
  await database().execute(sql`vacuum analyze`);
}

/** Nine in ten documents are private to one customer. The rest are public or for a group. */
async function fillDocuments(tx: Transaction, count: number): Promise<void> {
  const each = `generate_series(1, ${count}) n`;
  const [template] = await tx.execute<{ document: string; edition: string; reading: string }>(sql`
    select d.id as document, e.id as edition, e.reading_id as reading
    from documents d join editions e on e.document_id = d.id where d.key = ${TEMPLATE_KEY}`);
  const [id, created_at] = [idOf("document"), timeOf(count)];
  await copyRows(tx, "documents", `documents t, ${each} where t.id = '${template?.document}'`, {
    id,
    created_at,
    key: "'document-' || n",
    title: "case when n % 10 = 0 then 'Guide to model ' else 'Policy schedule ' end || upper(left(md5(n::text), 7))",
    products: "array['product ' || n % 40]",
    retired_at: "case when n % 97 = 0 then now() end",
    review_by: "case when n % 50 = 0 then current_date + (n % 365 - 100) end",
  });
  await copyRows(tx, "audiences", `audiences t, ${each} where t.document_id = '${template?.document}'`, {
    document_id: id,
    audience:
      "case when n % 20 = 0 then 'public' when n % 10 = 0 then 'group:tier-' || n % 7 else 'customer:C' || n end",
  });
  const edition = { id, created_at, document_id: id, reading_id: id };
  await copyRows(tx, "editions", `editions t, ${each} where t.id = '${template?.edition}'`, edition);
  await copyRows(tx, "readings", `readings t, ${each} where t.id = '${template?.reading}'`, { id, edition_id: id });
  await copyRows(tx, "clauses", `clauses t, ${each} where t.reading_id = '${template?.reading}'`, {
    id: "gen_random_uuid()",
    reading_id: id,
  });
}

async function fillCustomers(tx: Transaction, count: number): Promise<void> {
  const each = `generate_series(1, ${count}) n`;
  await copyRows(tx, "customers", `(select * from customers limit 1) t, ${each}`, {
    id: "'C' || n",
    name: "'Customer ' || upper(left(md5('name' || n), 6))",
    groups: "array['tier-' || n % 7]",
    created_at: timeOf(count),
  });
  await copyRows(tx, "holdings", `(select * from holdings limit 1) t, ${each}`, { customer_id: "'C' || n" });
}

/**
 * Each conversation gets two answers. One answer in ten has a rating, and one conversation in twenty-five has a
 * hand-off.
 */
async function fillAnswers(tx: Transaction, count: number): Promise<void> {
  await tx.execute(
    sql.raw(`create temporary table copies on commit drop as
    select n, (n + 1) / 2 as talk, real.id as original
    from generate_series(1, ${count}) n
    join (select id, row_number() over (order by id) - 1 as place from answers) real on place = n % (select count(*) from answers);
    analyze copies`),
  );
  const subject = "case when talk % 2 = 0 then 'customer:C' || talk else 'visitor:' || md5(talk::text) end";
  const [id, conversation_id, created_at] = [idOf("answer"), idOf("talk", "talk"), timeOf(count)];
  const firsts = "(select * from conversations limit 1) t, copies where n % 2 = 1";
  await copyRows(tx, "conversations", firsts, { id: conversation_id, subject, created_at });
  await copyRows(tx, "answers", "copies join answers t on t.id = original order by n", {
    id,
    conversation_id,
    subject,
    created_at,
    question: "t.question || ' Reference ' || upper(left(md5('question' || n), 6))",
  });
  await copyRows(tx, "messages", "copies join messages t on t.id = original", {
    id,
    conversation_id,
    created_at,
    position: "2 - n % 2",
  });
  await copyRows(tx, "tallies", "copies join tallies t on t.answer_id = original", { answer_id: id, created_at });
  // A few large gaps and a long tail of small ones.
  await copyRows(tx, "gap_questions", "copies join gap_questions t on t.answer_id = original", {
    answer_id: id,
    gap_id: idOf("gap", `(${count} / (1 + n * 7919::bigint % ${count}) + case when n % 3 = 0 then n else 0 end)`),
    created_at,
  });
  await copyRows(tx, "citations", "copies join citations t on t.answer_id = original", { answer_id: id });
  await tx.execute(
    sql.raw(`insert into feedback (workspace_id, answer_id, rating, created_at)
    select workspace_id, ${id}, case when n % 30 = 0 then 'down' else 'up' end, ${created_at} from copies, workspaces where n % 10 = 0;
    insert into handoffs (workspace_id, conversation_id, state, email, reader, created_at)
    select workspace_id, ${conversation_id}, case when n > ${count} * 0.9 then 'open' else 'done' end, 'customer@example.com',
      jsonb_build_object('subject', ${subject}, 'customerId', null, 'groups', '[]'::jsonb, 'day', current_date), ${created_at}
    from copies, workspaces where n % 50 = 0`),
  );
}

/** An audit entry for each document, and as many test questions as a workspace may have. */
async function fillOversight(tx: Transaction, count: number): Promise<void> {
  await copyRows(tx, "audit_entries", `(select * from audit_entries limit 1) t, generate_series(1, ${count}) n`, {
    id: "gen_random_uuid()",
    created_at: timeOf(count),
  });
  const [id, each] = [idOf("saved"), `generate_series(2, ${MOST_QUESTIONS}) n`];
  await copyRows(tx, "saved_questions", `saved_questions t, ${each}`, { id, question: "t.question || ' ' || n" });
  await copyRows(tx, "quality_results", `quality_results t, ${each}`, { question_id: id });
}
