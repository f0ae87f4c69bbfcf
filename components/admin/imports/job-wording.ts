import { countOf } from "@/components/admin/text/wording";
import type { JobSummary } from "@/lib/documents/bulk/read-jobs";

const IMPORTS = { customers: "customers and holdings", documents: "documents", questions: "test questions" };

const CHANGES = {
  audience: { name: (many: string) => `Change the audience of ${many}`, done: "Changed" },
  retire: { name: (many: string) => `Retire ${many}`, done: "Retired" },
  restore: { name: (many: string) => `Put ${many} back in use`, done: "Put back" },
  delete: { name: (many: string) => `Delete ${many}`, done: "Deleted" },
};

export function isImportKind(kind: JobSummary["kind"]): kind is keyof typeof IMPORTS {
  return kind in IMPORTS;
}

export function isUnderWay({ state }: JobSummary): boolean {
  return state === "waiting" || state === "running";
}

export function nameJob({ kind, total, fileName }: Pick<JobSummary, "kind" | "total" | "fileName">): string {
  if (isImportKind(kind)) return `Import ${IMPORTS[kind]}${fileName ? ` from ${fileName}` : ""}`;
  return CHANGES[kind].name(countOf(total ?? 0, "document"));
}

/** Describes what the job has done so far. */
export function describeResult({ kind, dryRun, added, changed }: JobSummary): string {
  if (!isImportKind(kind)) return `${CHANGES[kind].done} ${countOf(changed, "document")}`;
  return dryRun ? "Nothing saved" : `Imported ${countOf(added + changed, "row")}`;
}

export function describeProgress({ done, total, kind }: JobSummary): string {
  if (total === null || kind === "questions") return "reading the file";
  const noun = kind === "customers" ? "customer" : "document";
  return `${done.toLocaleString("en")} of ${countOf(total, noun)} done`;
}
