"use server";

import { runImport } from "@/app/admin/run-import";
import type { Outcome } from "@/components/admin/outcome";
import { importDocuments } from "@/lib/documents/imports/import-documents";
import type { ImportReport } from "@/lib/formats/sheets/import-report";
import { importCustomers } from "@/lib/workspaces/imports/import-customers";

export async function importCustomerFile(slug: string, form: FormData): Promise<Outcome<ImportReport>> {
  return runImport(slug, form, importCustomers);
}

export async function importDocumentFile(slug: string, form: FormData): Promise<Outcome<ImportReport>> {
  return runImport(slug, form, importDocuments);
}
