import { customers } from "@/db/schema/workspaces";
import { inWorkspace } from "@/db/workspace-transaction";
import type { Member } from "@/lib/access/scopes";

export async function hasCustomers(member: Member): Promise<boolean> {
  return (await inWorkspace(member, (tx) => tx.select({ id: customers.id }).from(customers).limit(1))).length > 0;
}
