import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import type { Member } from "@/lib/access/scopes";
import { validate } from "@/lib/base/validate";
import { customerSchema, putCustomer } from "@/lib/workspaces/customers";
import { sha256Of } from "./add-edition";
import { listDocuments } from "./list-documents";
import { uploadDocument } from "./upload-document";
import { uploadForm } from "./upload-form";

export const manifestSchema = z.object({
  name: z.string(),
  starters: z.array(z.string()).default([]),
  customers: z.array(customerSchema.extend({ id: z.string() })).default([]),
  documents: z.array(
    z.object({
      file: z.string(),
      key: z.string(),
      title: z.string().optional(),
      audience: z.array(z.string()),
      products: z.array(z.string()).default([]),
      effectiveFrom: z.string().optional(),
    }),
  ),
});

/** A folder's manifest.json: its customers, and how each file of its documents/ is to be uploaded. */
export type Manifest = z.infer<typeof manifestSchema>;

export async function readManifest(folder: string): Promise<Manifest> {
  return validate(manifestSchema, JSON.parse(await readFile(join(folder, "manifest.json"), "utf8")));
}

/** Stores the customers and uploads the folder's files that are not there yet. Returns the file's name for each edition's id. */
export async function loadManifest(member: Member, folder: string, manifest: Manifest): Promise<Map<string, string>> {
  for (const customer of manifest.customers) await putCustomer(member, customer.id, customer);
  const files = new Map<string, string>();
  for (const { file, products, ...fields } of manifest.documents) {
    const bytes = await readFile(join(folder, file));
    const [known] = (await listDocuments(member, { key: fields.key })).documents;
    const same = known?.editions.find((edition) => edition.sha256 === sha256Of(bytes));
    files.set(
      same?.id ?? (await uploadDocument(member, uploadForm(file, bytes, { ...fields, product: products }))).editionId,
      file,
    );
  }
  return files;
}
