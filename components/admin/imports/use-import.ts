import { useState } from "react";
import { callAction } from "@/components/admin/call-action";
import type { FormAction } from "@/components/admin/outcome";
import { refuseOversized } from "@/components/admin/refuse-oversized";
import { useLeaveWarning } from "@/components/admin/use-leave-warning";
import type { ImportReport } from "@/lib/formats/sheets/import-report";
import { joinReports } from "./join-reports";

type State = { running?: "dry" | "real"; report?: ImportReport; error?: string };

type Importing = State & {
  check: (form: FormData) => Promise<void>;
  /** Imports the file that was checked, or goes on where that broke off. */
  commit: () => Promise<void>;
  reset: () => void;
};

/** Runs an import's action, and again for each part of the file that it leaves unfinished. */
export function useImport(action: FormAction<ImportReport>): Importing {
  const [state, setState] = useState<State>({});
  const [checked, setChecked] = useState<FormData>();
  useLeaveWarning(state.running === "real");

  async function run(form: FormData, running: "dry" | "real", before?: ImportReport): Promise<void> {
    let report = before?.dryRun ? undefined : before;
    form.set("dryRun", String(running === "dry"));
    do {
      setState({ running, report: report ?? before });
      form.set("from", String(report?.unfinished?.done ?? 0));
      const outcome = await callAction(() => action(form));
      if (!outcome.ok)
        return setState({ error: outcome.error, report: running === "real" ? (report ?? before) : undefined });
      report = joinReports(report, outcome.value);
    } while (report.unfinished);
    setState({ report });
  }

  async function check(form: FormData): Promise<void> {
    const file = form.get("file") as File;
    const oversized = refuseOversized(file);
    if (oversized) return setState({ error: oversized.error });
    setState({ running: "dry" });
    // A copy, so that what is imported is what was checked, even if the file is saved again meanwhile.
    const content = await file.arrayBuffer().catch(() => undefined);
    if (!content) return setState({ error: "The file has changed or moved since it was chosen. Choose it again." });
    form.set("file", new File([content], file.name));
    setChecked(form);
    await run(form, "dry");
  }

  return {
    ...state,
    check,
    commit: async () => checked && run(checked, "real", state.report),
    reset: () => setState({}),
  };
}
