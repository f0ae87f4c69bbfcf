import { arrayContains } from "drizzle-orm";
import { deliveries, webhooks } from "@/db/schema/deliveries";
import type { Transaction } from "@/db/workspace-transaction";
import type { Enqueue, JobName } from "@/lib/platform/jobs";
import { assistantSettingsIn } from "@/lib/workspaces/assistant-settings";

export type DeliveryRow = typeof deliveries.$inferSelect;
export type Destination = Pick<DeliveryRow, "webhookId" | "mailTo">;
type Happening = Pick<typeof deliveries.$inferInsert, "event" | "handoffId" | "editionId">;

export const jobOf = ({ handoffId }: Happening): JobName => (handoffId ? "deliver-handoff" : "deliver-event");

/** The webhooks that want this kind of event, and for a hand-off the help desk's mailbox. */
export async function destinationsOf(tx: Transaction, kind: "handoff" | "edition"): Promise<Destination[]> {
  const wanting = await tx
    .select({ id: webhooks.id })
    .from(webhooks)
    .where(arrayContains(webhooks.events, [kind]))
    .for("key share");
  const mailTo = kind === "handoff" ? (await assistantSettingsIn(tx)).handoffEmail : null;
  return [
    ...wanting.map(({ id }) => ({ webhookId: id, mailTo: null })),
    ...(mailTo ? [{ webhookId: null, mailTo }] : []),
  ];
}

/** Call in the transaction that makes the event happen, so that it is sent if and only if it did. */
export async function queueDeliveries(
  tx: Transaction,
  enqueue: Enqueue,
  happening: Happening,
  to: Destination[],
): Promise<void> {
  for (const destination of to) {
    const id = crypto.randomUUID();
    await tx.insert(deliveries).values({ id, ...happening, ...destination });
    await enqueue(jobOf(happening), id);
  }
}

export async function announceEdition(
  tx: Transaction,
  enqueue: Enqueue,
  status: "ready" | "failed",
  editionId: string,
): Promise<void> {
  await queueDeliveries(tx, enqueue, { event: `edition.${status}`, editionId }, await destinationsOf(tx, "edition"));
}
