"use server";

import { actAsMember } from "@/app/admin/act-as-member";
import type { Outcome } from "@/components/admin/outcome";
import { requireRole } from "@/lib/access/scopes";
import { AppError } from "@/lib/base/errors";
import { importDocuments } from "@/lib/documents/imports/import-documents";
import type { ImportReport } from "@/lib/formats/sheets/import-report";
import { importCustomers } from "@/lib/workspaces/imports/import-customers";

function runImport(slug: string, form: FormData, run: typeof importCustomers): Promise<Outcome<ImportReport>> {
  return actAsMember(slug, async (member) => {
    requireRole(member, "editor");
    const file = form.get("file");
    if (!(file instanceof File)) throw new AppError("invalid_request", "Choose a file.");
    return run(member, new Uint8Array(await file.arrayBuffer()), {
      dryRun: form.get("dryRun") !== "false",
      dateOrder: form.get("dateOrder") || undefined,
      from: Number(form.get("from")),
    });
  });
}

export async function importCustomerFile(slug: string, form: FormData): Promise<Outcome<ImportReport>> {
  return runImport(slug, form, importCustomers);
}

export async function importDocumentFile(slug: string, form: FormData): Promise<Outcome<ImportReport>> {
  return runImport(slug, form, importDocuments);
}
