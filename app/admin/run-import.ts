import type { Outcome } from "@/components/admin/outcome";
import { type Member, requireRole } from "@/lib/access/scopes";
import { AppError } from "@/lib/base/errors";
import type { ImportReport } from "@/lib/formats/sheets/import-report";
import { actAsMember } from "./act-as-member";

type Importer = (member: Member, bytes: Uint8Array, options: unknown) => Promise<ImportReport>;

/** The body of an action that ImportForm calls. */
export function runImport(slug: string, form: FormData, importer: Importer): Promise<Outcome<ImportReport>> {
  return actAsMember(slug, async (member) => {
    requireRole(member, "editor");
    const file = form.get("file");
    if (!(file instanceof File)) throw new AppError("invalid_request", "Choose a file.");
    return importer(member, new Uint8Array(await file.arrayBuffer()), {
      dryRun: form.get("dryRun") !== "false",
      dateOrder: form.get("dateOrder") || undefined,
      from: Number(form.get("from")),
    });
  });
}
