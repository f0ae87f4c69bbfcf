import { setImmediate as nextTurn } from "node:timers/promises";
import { sql } from "drizzle-orm";
import { arrayOf, inWorkspace, type Transaction } from "@/db/workspace-transaction";
import { type Member, requireRole } from "@/lib/access/scopes";
import { batches } from "@/lib/base/batches";
import { AppError } from "@/lib/base/errors";
import { addTo } from "@/lib/base/group-by";
import { validate } from "@/lib/base/validate";
import { type ImportReport, makeImportReport, type RowResult } from "@/lib/formats/sheets/import-report";
import { readCsvRows } from "@/lib/formats/sheets/read-csv-rows";
import { findHeldWording } from "@/lib/workspaces/holdings/find-held-wording";
import { listGroups } from "@/lib/workspaces/list-groups";
import { importOptionsSchema, PART_MILLISECONDS } from "./import-options";
import { type CustomerPlan, planCustomer, type StoredCustomer } from "./plan-customer";
import { failedRow, nameSome } from "./read-cells";
import { CUSTOMER_COLUMNS, type CustomerRow, readCustomerRow } from "./read-customer-row";
import { storePlans } from "./store-plans";

/** Customers to a transaction. */
const BATCH = 250;

/** Adds and changes customers and holdings from a CSV file, and removes none. A dry run is the same work, less the writing. */
export async function importCustomers(
  member: Member,
  bytes: Uint8Array,
  options: unknown,
  milliseconds = PART_MILLISECONDS,
): Promise<ImportReport> {
  requireRole(member, "editor");
  const { dryRun, dateOrder, from } = validate(importOptionsSchema, options);
  const table = readCsvRows(bytes, CUSTOMER_COLUMNS);
  if (table.present.includes("document key") && !table.present.includes("from")) {
    throw new AppError("invalid_request", "The header has no column named “from”, for each holding's first day.");
  }
  const documentGroups = await listGroups(member, "documents");
  const knownGroups = [...documentGroups, ...(await listGroups(member, "customers"))].filter((name) =>
    name.includes(","),
  );

  const results: RowResult[] = [];
  const rowsOf = new Map<string, CustomerRow[]>();
  const groups = new Set<string>();
  for (const rows of batches(table.rows, 2000)) {
    for (const row of rows) {
      try {
        const read = readCustomerRow(row, knownGroups, dateOrder);
        addTo(rowsOf, read.id, read);
        for (const group of read.groups ?? []) groups.add(group);
      } catch (error) {
        if (!from) results.push(failedRow(row, error));
      }
    }
    await nextTurn();
  }

  const padded = await findPaddedIds(member, [...rowsOf.keys()]);
  const deadline = Date.now() + milliseconds;
  let done = from;
  for (const batch of batches([...rowsOf].slice(from), BATCH)) {
    await inWorkspace(member, async (tx) => {
      const stored = await readStored(
        tx,
        member,
        batch.map(([id]) => id),
        !dryRun,
      );
      const plans = batch.map(([id, rows]) => planCustomer(id, rows, stored.get(id), table.present.includes("to")));
      await addWarnings(tx, plans, padded);
      if (!dryRun) await storePlans(tx, member, plans);
      for (const plan of plans) for (const result of plan.results) results.push(result);
    });
    done += batch.length;
    if (Date.now() >= deadline) break;
  }
  const unused = await findUnusedGroups(member, [...groups]);
  const notes = unused.length ? [`No document is for these groups yet: ${nameSome(unused)}.`] : [];
  const report = makeImportReport(table, results, { dryRun, notes });
  return done < rowsOf.size ? { ...report, unfinished: { done, of: rowsOf.size } } : report;
}

async function readStored(
  tx: Transaction,
  member: Member,
  ids: string[],
  lock: boolean,
): Promise<Map<string, StoredCustomer>> {
  const isGiven = sql`id = any(${arrayOf("text", ids)})`;
  if (lock) {
    // A row lock cannot cover a customer who is not there yet, so two imports at once take turns by the batch.
    await tx.execute(
      sql`select pg_advisory_xact_lock(hashtextextended(${`import customers ${member.workspaceId}`}, 0))`,
    );
    await tx.execute(sql`select from customers where ${isGiven} order by id for no key update`);
  }
  const rows = await tx.execute<StoredCustomer & { id: string }>(sql`
    select id, name, to_json(groups) as groups, to_json(array(
      select json_build_object('documentKey', document_key, 'startsOn', starts_on, 'endsOn', ends_on)
      from holdings where customer_id = customers.id)) as holdings
    from customers where ${isGiven}`);
  return new Map(rows.map(({ id, ...customer }) => [id, customer]));
}

/** For each id of digits alone, a stored one that differs only by its leading zeros. */
async function findPaddedIds(member: Member, ids: string[]): Promise<Map<string, string>> {
  if (!ids.some((id) => /^\d+$/.test(id))) return new Map();
  const rows = await inWorkspace(member, (tx) =>
    tx.execute<{ id: string }>(sql`select id from customers where id ~ '^0[0-9]+$'`),
  );
  return new Map(rows.map(({ id }) => [id.replace(/^0+/, ""), id]));
}

async function addWarnings(tx: Transaction, plans: CustomerPlan[], padded: Map<string, string>): Promise<void> {
  const held = plans.flatMap(({ id, results }) =>
    results.flatMap((result) => (result.holding ? { ...result.holding, customerId: id, result } : [])),
  );
  const wordings = await findHeldWording(tx, held);
  for (const [at, { documentKey, result }] of held.entries()) {
    const warning = wordings[at]?.warning;
    if (warning) result.warning = `${documentKey}: ${warning}`;
  }
  for (const { id, isNew, results } of plans) {
    const first = results.find(({ result }) => result === "added");
    if (!isNew || !first || !padded.has(id)) continue;
    const warning = `${id} is a new customer, and ${padded.get(id)} is stored. A spreadsheet may have dropped the zeros.`;
    first.warning = `${warning} ${first.warning ?? ""}`.trim();
  }
}

async function findUnusedGroups(member: Member, groups: string[]): Promise<string[]> {
  const rows = await inWorkspace(member, (tx) =>
    tx.execute<{ name: string }>(sql`
      select name from unnest(${arrayOf("text", groups)}) name
      where not exists (select from audiences where audience = 'group:' || name) order by name`),
  );
  return rows.map(({ name }) => name);
}
