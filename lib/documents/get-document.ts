import { documents } from "@/db/schema/documents";
import { inWorkspace } from "@/db/workspace-transaction";
import type { Member } from "@/lib/access/scopes";
import { type Document, describeDocuments, isDocument, noSuchDocument } from "./document";

export async function getDocument(member: Member, id: string): Promise<Document> {
  const [document] = await inWorkspace(member, async (tx) =>
    describeDocuments(tx, await tx.select().from(documents).where(isDocument(id))),
  );
  if (!document) throw noSuchDocument();
  return document;
}
