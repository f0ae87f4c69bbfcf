import { and, eq, isNull, sql } from "drizzle-orm";
import { documents, sources } from "@/db/schema/documents";
import { inWorkspace } from "@/db/workspace-transaction";
import type { Worker } from "@/lib/access/scopes";
import { AppError } from "@/lib/base/errors";
import { addEdition, sha256Of } from "@/lib/documents/add-edition";
import { audienceOf } from "@/lib/documents/document";
import { cleanFileName } from "@/lib/documents/file-names";
import { readFile } from "@/lib/documents/read-file";

export type SourceRow = typeof sources.$inferSelect;

const MAX_KEY_LENGTH = 200;

/** A page's document has the page's address for its key. */
export function keyOfPage(url: URL): string {
  const { href } = url;
  return href.length <= MAX_KEY_LENGTH
    ? href
    : `${href.slice(0, MAX_KEY_LENGTH - 17)}#${sha256Of(Buffer.from(href)).slice(0, 16)}`;
}

/** Adds an edition when the page's words have changed. Its bytes say little: most sites change them on every request. */
export async function syncPage(worker: Worker, source: SourceRow, url: URL, bytes: Uint8Array): Promise<void> {
  const key = keyOfPage(url);
  const isPage = and(eq(documents.key, key), isNull(documents.deletedAt));
  const known = await inWorkspace(worker, async (tx) => {
    const [document] = await tx.select().from(documents).where(isPage);
    if (!document) return undefined;
    const isOthers =
      document.sourceId &&
      document.sourceId !== source.id &&
      (await tx.$count(sources, eq(sources.id, document.sourceId)));
    if (isOthers) throw new AppError("conflict", "Another help centre of this workspace has it.");
    return { ...document, audience: await audienceOf(tx, document.id) };
  });

  const fileName = fileNameOf(url);
  const { format, title, blocks } = await readFile(bytes, fileName);
  const words = blocks.filter(({ layer }) => !layer).map(({ text }) => text);
  const sourceHash = sha256Of(Buffer.from([title, ...words].join("\n")));
  if (known?.sourceHash !== sourceHash) {
    // An admin may have changed the document's audience or products since, and that stands.
    const terms = known ? { audience: known.audience } : { audience: source.audience, products: source.products };
    await addEdition(worker, { key, fileName, format, bytes, ...terms, source: { id: source.id, url: url.href } });
  }
  // A page that vanished and is back answers again. One that an admin retired has its hash, and stays retired.
  const retiredAt = sql`case when ${documents.sourceHash} is not null then ${documents.retiredAt} end`;
  await inWorkspace(worker, (tx) =>
    tx.update(documents).set({ sourceId: source.id, sourceUrl: url.href, sourceHash, retiredAt }).where(isPage),
  );
}

function fileNameOf(url: URL): string {
  const last = url.pathname.split("/").findLast(Boolean) ?? url.hostname;
  const decoded = new URLSearchParams(`name=${last.replace(/[+&]/g, encodeURIComponent)}`).get("name");
  return cleanFileName(decoded ?? last);
}
