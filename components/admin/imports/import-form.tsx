"use client";

import { type ReactNode, type SubmitEvent, useState } from "react";
import type { FormAction } from "@/components/admin/outcome";
import { refuseOversized } from "@/components/admin/refuse-oversized";
import { useAction } from "@/components/admin/use-action";
import { useHydrated } from "@/components/admin/use-hydrated";
import { countOf } from "@/components/admin/wording";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import type { ImportReport } from "@/lib/formats/sheets/import-report";
import { ImportReportView } from "./import-report-view";

type ImportFormProps = {
  /** Gets the form's `file`, and `dryRun` as "true" or "false". */
  action: FormAction<ImportReport>;
  label?: string;
  accept?: string;
  hint?: ReactNode;
  /** More fields. */
  children?: ReactNode;
};

/** Chooses a file, shows its dry run, and only then offers to import it. */
export function ImportForm({
  action,
  label = "CSV file",
  accept = ".csv,.tsv,.txt",
  hint,
  children,
}: ImportFormProps): ReactNode {
  const [checked, setChecked] = useState<FormData>();
  const [report, setReport] = useState<ImportReport>();
  const { run, pending, outcome, clear } = useAction<ImportReport>(setReport);
  const hydrated = useHydrated();
  const writable = report?.dryRun ? report.added.count + report.changed.count : 0;

  function reset(): void {
    setReport(undefined);
    clear();
  }

  function check(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    if (pending) return;
    const form = new FormData(event.currentTarget);
    const file = form.get("file") as File;
    reset();
    run(async () => {
      const oversized = refuseOversized(file);
      if (oversized) return oversized;
      // A copy, so that what is imported is what was checked, even if the file is saved again meanwhile.
      const content = await file.arrayBuffer().catch(() => undefined);
      if (!content) {
        return { ok: false, code: "unreadable_file", error: "The file has changed or moved. Choose it again." };
      }
      form.set("file", new File([content], file.name));
      form.set("dryRun", "true");
      setChecked(form);
      return action(form);
    });
  }

  function commit(form: FormData): void {
    form.set("dryRun", "false");
    run(() => action(form));
  }

  return (
    <form method="post" onSubmit={check} onChange={reset} className="flex min-w-0 flex-col gap-5">
      <fieldset disabled={!hydrated || pending} className="flex min-w-0 flex-col gap-5">
        <Field label={label} hint={hint}>
          <Input
            type="file"
            name="file"
            accept={accept}
            required
            className="pl-0 file:mr-3 file:h-full file:border-line-strong file:border-r file:bg-subtle file:px-3 file:font-medium"
            // Choosing the same file again, once it is corrected, must count as a change.
            onClick={({ currentTarget }) => {
              currentTarget.value = "";
              reset();
            }}
          />
        </Field>
        {children}
      </fieldset>
      {report && <ImportReportView report={report} />}
      {outcome?.ok === false && <Notice tone="danger">{outcome.error}</Notice>}
      <Button
        type={writable ? "button" : "submit"}
        variant={report && !writable ? "secondary" : "primary"}
        className="self-start"
        busy={pending}
        disabled={!hydrated}
        onClick={writable && checked ? () => commit(checked) : undefined}
      >
        {writable ? `Import ${countOf(writable, "row")}` : report ? "Check again" : "Check the file"}
      </Button>
    </form>
  );
}
