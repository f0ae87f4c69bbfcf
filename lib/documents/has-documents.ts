import { isNull } from "drizzle-orm";
import { documents } from "@/db/schema/documents";
import { inWorkspace } from "@/db/workspace-transaction";
import type { Member } from "@/lib/access/scopes";

export async function hasDocuments(member: Member): Promise<boolean> {
  const found = await inWorkspace(member, (tx) =>
    tx.select({ id: documents.id }).from(documents).where(isNull(documents.deletedAt)).limit(1),
  );
  return found.length > 0;
}
