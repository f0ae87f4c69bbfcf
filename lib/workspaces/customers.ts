import { asc, eq, sql } from "drizzle-orm";
import { z } from "zod";
import { customers, holdings } from "@/db/schema/workspaces";
import { inWorkspace } from "@/db/workspace-transaction";
import { groupsSchema } from "@/lib/access/reader";
import { type Change, recordChange } from "@/lib/access/record-change";
import { type Member, requireRole } from "@/lib/access/scopes";
import { AppError } from "@/lib/base/errors";
import { daySchema, nameSchema, textSchema, validate } from "@/lib/base/validate";

/** For one customer. */
export const MOST_HOLDINGS = 1000;

const holdingSchema = z
  .strictObject({ documentKey: nameSchema, from: daySchema, to: daySchema.nullish() })
  .refine(({ from, to }) => !to || from <= to, { path: ["to"], error: "must not be before from" });

export const customerSchema = z.strictObject({
  /** Ignored, so that what was read can be sent back. */
  id: z.string().optional(),
  name: textSchema(200).nullish(),
  groups: groupsSchema.default([]),
  holdings: z.array(holdingSchema).max(MOST_HOLDINGS).default([]),
});

export type Customer = {
  id: string;
  name: string | null;
  groups: string[];
  holdings: { documentKey: string; from: string; to?: string }[];
};

export function validateCustomerId(id: string): string {
  return validate(z.object({ id: nameSchema }), { id }).id;
}

export function noSuchCustomer(): AppError {
  return new AppError("not_found", "There is no such customer.");
}

/** An entry for the audit log, which erasing the customer finds by their id. */
export function customerChange(id: string, action: string, detail?: string): Change {
  return { area: "customers", action, subjectId: id, subject: id, detail };
}

export function describeGroups(groups: string[]): string {
  return `groups: ${groups.join(", ") || "none"}`;
}

/** Stores the customer as given: what is left out is cleared. */
export async function putCustomer(member: Member, id: string, input: unknown): Promise<Customer> {
  requireRole(member, "editor");
  const customerId = validateCustomerId(id);
  const given = validate(customerSchema, input);
  const fields = { name: given.name ?? null, groups: [...new Set(given.groups)] };
  await inWorkspace(member, async (tx) => {
    await tx
      .insert(customers)
      .values({ id, ...fields })
      .onConflictDoUpdate({ target: [customers.workspaceId, customers.id], set: fields });
    await tx.delete(holdings).where(eq(holdings.customerId, id));
    const rows = given.holdings.map(({ documentKey, from, to }) => ({
      customerId,
      documentKey,
      startsOn: from,
      endsOn: to,
    }));
    if (rows.length) await tx.insert(holdings).values(rows);
    const detail = `${describeGroups(fields.groups)}; holdings: ${rows.length}`;
    await recordChange(tx, member, customerChange(id, "Stored a customer", detail));
  });
  return getCustomer(member, id);
}

export function getCustomer(member: Member, id: string): Promise<Customer> {
  validateCustomerId(id);
  return inWorkspace(member, async (tx) => {
    const [customer] = await tx.select().from(customers).where(eq(customers.id, id));
    if (!customer) throw noSuchCustomer();
    const held = await tx
      .select()
      .from(holdings)
      .where(eq(holdings.customerId, id))
      .orderBy(asc(holdings.startsOn), sql`${holdings.documentKey} collate "C"`);
    return {
      id,
      name: customer.name,
      groups: customer.groups,
      holdings: held.map(({ documentKey, startsOn, endsOn }) => ({
        documentKey,
        from: startsOn,
        ...(endsOn && { to: endsOn }),
      })),
    };
  });
}
