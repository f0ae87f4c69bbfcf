import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { audienceSchema } from "@/lib/access/audience";
import type { Member } from "@/lib/access/scopes";
import { AppError, isAppError } from "@/lib/base/errors";
import { isSameList } from "@/lib/base/is-same-list";
import { daySchema, nameSchema, validate } from "@/lib/base/validate";
import { type Added, sha256Of } from "@/lib/documents/add-edition";
import type { Document } from "@/lib/documents/document";
import { listDocuments } from "@/lib/documents/list-documents";
import { readAgain } from "@/lib/documents/read-again";
import { productsSchema, uploadDocument } from "@/lib/documents/upload-document";
import { uploadForm } from "@/lib/documents/upload-form";
import { checkFileSize } from "@/lib/formats/check-file-size";
import { detectFormat } from "@/lib/formats/detect-format";
import { unpackZip } from "@/lib/formats/unpack-zip";

const fieldsSchema = z.object({
  /** A file's own key is KEY/PATH, as in a ZIP. */
  key: nameSchema,
  audience: audienceSchema.optional(),
  product: productsSchema.optional(),
  effectiveFrom: daySchema.optional(),
});

type Fields = z.infer<typeof fieldsSchema>;

export type FileResult = { file: string } & (
  | (Added & { result: "added" | "changed" | "unchanged" })
  | { result: "failed"; error: string }
);

/** Uploads those of a folder's files that are new or changed. A fault in one file is yielded, and the rest go on. */
export async function* uploadFolder(
  member: Member,
  folder: string,
  paths: string[],
  input: unknown,
): AsyncGenerator<FileResult[]> {
  const fields = validate(fieldsSchema, input);
  for (const path of paths) {
    const results: FileResult[] = [];
    try {
      const bytes = await readWhole(join(folder, path));
      const files = (await detectFormat(bytes, path)) === "zip" ? unpackZip(bytes) : [{ path: "", bytes }];
      for await (const inner of files) {
        // macOS spells accents apart in file names, and the key must be the same on every system.
        const file = (inner.path ? `${path}/${inner.path}` : path).normalize("NFC");
        if ("error" in inner) results.push({ file, result: "failed", error: inner.error });
        else
          results.push(await uploadChanged(member, file, inner.bytes, fields).catch((error) => failure(file, error)));
      }
    } catch (error) {
      results.push(failure(path, error));
    }
    yield results;
  }
}

/** What is not the file's own fault, such as a full disk, would fail every other file too. */
function failure(file: string, error: unknown): FileResult {
  if (!isAppError(error) || error.code === "unavailable") throw error;
  return { file, result: "failed", error: error.message };
}

async function readWhole(path: string): Promise<Uint8Array> {
  const unreadable = (cause: NodeJS.ErrnoException): never => {
    throw new AppError("unreadable_file", `The file cannot be opened (${cause.code}).`, { cause });
  };
  checkFileSize((await stat(path).catch(unreadable)).size);
  return readFile(path).catch(unreadable);
}

async function uploadChanged(member: Member, file: string, bytes: Uint8Array, fields: Fields): Promise<FileResult> {
  const key = `${fields.key}/${file}`.normalize("NFC");
  const [known] = (await listDocuments(member, { key })).documents;
  const last = known?.editions.findLast(({ publication }) => publication !== "draft");
  if (known && last?.sha256 === sha256Of(bytes) && agrees(known, fields)) {
    const failed = last.status === "failed";
    if (failed) await readAgain(member, known.id, last.id);
    return { file, result: failed ? "changed" : "unchanged", id: known.id, editionId: last.id };
  }
  const form = uploadForm(file, bytes, { ...fields, key, audience: fields.audience ?? known?.audience });
  return { file, result: known ? "changed" : "added", ...(await uploadDocument(member, form)) };
}

/** Where it does not, the upload goes ahead, and is refused with its usual sentence. */
function agrees(known: Document, { audience = known.audience, product = known.products }: Fields): boolean {
  return isSameList(known.audience, audience) && isSameList(known.products, product);
}
