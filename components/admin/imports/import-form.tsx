"use client";

import type { ReactNode, SubmitEvent } from "react";
import type { FormAction } from "@/components/admin/outcome";
import { useHydrated } from "@/components/admin/use-hydrated";
import { countOf } from "@/components/admin/wording";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Progress } from "@/components/ui/progress";
import type { ImportReport } from "@/lib/formats/sheets/import-report";
import { DateOrderField } from "./date-order-field";
import { ImportReportView } from "./import-report-view";
import { useImport } from "./use-import";

type ImportFormProps = {
  /** Gets the form's `file`, `dateOrder`, `from`, and `dryRun` as "true" or "false". */
  action: FormAction<ImportReport>;
  label?: string;
  accept?: string;
  hint?: ReactNode;
};

/** Chooses a file, shows its dry run, and only then offers to import it. */
export function ImportForm({
  action,
  label = "CSV file",
  accept = ".csv,.tsv,.txt",
  hint,
}: ImportFormProps): ReactNode {
  const { running, report, error, check, commit, reset } = useImport(action);
  const hydrated = useHydrated();
  const { unfinished } = report ?? {};
  const writable = report?.dryRun && !unfinished ? report.added.count + report.changed.count : 0;
  const brokeOff = unfinished && !report?.dryRun;
  const next = brokeOff ? "Import the rest" : writable ? `Import ${countOf(writable, "row")}` : undefined;

  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    if (!running) void (next ? commit() : check(new FormData(event.currentTarget)));
  }

  return (
    <form method="post" onSubmit={submit} onChange={reset} className="flex min-w-0 flex-col gap-5">
      <fieldset disabled={!hydrated || Boolean(running)} className="flex min-w-0 flex-col gap-5">
        <Field label={label} hint={hint}>
          <Input
            type="file"
            name="file"
            accept={accept}
            required
            // Choosing the same file again, once it is corrected, must count as a change.
            onClick={({ currentTarget }) => {
              currentTarget.value = "";
              reset();
            }}
          />
        </Field>
        <DateOrderField />
      </fieldset>
      {running && unfinished && (
        <div className="flex flex-col gap-2">
          <Progress label="Part of the file done" value={unfinished.done / unfinished.of} />
          <p className="text-muted">
            Keep this page open: {unfinished.done.toLocaleString("en")} of {unfinished.of.toLocaleString("en")} done.
          </p>
        </div>
      )}
      {report && !(running && unfinished) && <ImportReportView report={report} />}
      {error && <Notice tone="danger">{error}</Notice>}
      <Button
        type="submit"
        variant={report && !next ? "secondary" : "primary"}
        className="self-start"
        busy={Boolean(running)}
        disabled={!hydrated}
      >
        {next ?? (report && !running ? "Check again" : "Check the file")}
      </Button>
    </form>
  );
}
