"use client";

import { type ReactNode, type SubmitEvent, useState } from "react";
import { SharedAudiences } from "@/components/admin/audience-fields";
import type { Outcome } from "@/components/admin/outcome";
import { countOf } from "@/components/admin/wording";
import { Button } from "@/components/ui/button";
import { Dialog, DialogContent } from "@/components/ui/dialog";
import { Choice, Field, Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Progress } from "@/components/ui/progress";
import type { AudienceChange } from "@/lib/documents/bulk/change-audiences";
import type { BulkStep, Selection, StepRequest } from "@/lib/documents/bulk/work-through";
import { BulkReport } from "./bulk-report";
import { useBulkRun } from "./use-bulk-run";

export type BulkActions = {
  audience: (step: StepRequest, change: AudienceChange) => Promise<Outcome<BulkStep>>;
  retire: (step: StepRequest, retired: boolean) => Promise<Outcome<BulkStep>>;
  remove: (step: StepRequest) => Promise<Outcome<BulkStep>>;
};

const KINDS = {
  audience: {
    title: (many: string) => `Change the audience of ${many}?`,
    description: "It holds at once. A customer's own documents are left as they are, and listed afterwards.",
    submit: "Change audience",
    doing: "Changing the audience…",
    done: "Changed",
  },
  retire: {
    title: (many: string) => `Retire ${many}?`,
    description: "A retired document gives no new answers, and old citations still open. You can undo this.",
    submit: "Retire",
    doing: "Retiring…",
    done: "Retired",
  },
  restore: {
    title: (many: string) => `Put ${many} back in use?`,
    description: "Each gives answers to its audience again.",
    submit: "Put back in use",
    doing: "Putting back in use…",
    done: "Put back",
  },
  delete: {
    title: (many: string) => `Delete ${many}?`,
    description:
      "Every edition is erased, and past answers that cite one will say that the source was deleted. This cannot be undone.",
    submit: "Delete for good",
    doing: "Deleting…",
    done: "Deleted",
  },
};

export type BulkKind = keyof typeof KINDS;
export type BulkTask = { kind: BulkKind; count: number; selection: Selection };

type BulkDialogProps = {
  task: BulkTask;
  actions: BulkActions;
  close: (finished: boolean) => void;
  /** Called as it closes, when the button that opened it has gone with the selection. */
  placeFocus: () => void;
};

/** Confirms a change to many documents, shows its progress, and reports on it. */
export function BulkDialog({
  task: { kind, count, selection },
  actions,
  close,
  placeFocus,
}: BulkDialogProps): ReactNode {
  const { total, running, stopping, error, start, resume, stop } = useBulkRun();
  const [fault, setFault] = useState<string>();
  const [opener] = useState(() => document.activeElement);
  const { title, description, submit, doing, done } = KINDS[kind];
  const seen = total ? total.changed + total.unchanged + total.refused.length : 0;
  const asksForCount = kind === "delete" && "filter" in selection;
  const isFinished = total !== undefined && !total.nextCursor;
  const isAsking = !total && !running;
  const result = total && !running ? `${done} ${countOf(total.changed, "document")}` : undefined;
  const progress = `${seen.toLocaleString("en")} of ${count.toLocaleString("en")} done`;
  const leave = (): void => close(total !== undefined);

  function send(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    if (running) return;
    const form = new FormData(event.currentTarget);
    const change = { mode: form.get("mode"), audience: form.getAll("audience") } as AudienceChange;
    const isMiscounted = asksForCount && Number(String(form.get("count")).replace(/[\s,.']/g, "")) !== count;
    const lacksAudience = kind === "audience" && !change.audience.length;
    setFault(
      isMiscounted
        ? "That is not the number of documents."
        : lacksAudience
          ? "Choose at least one audience."
          : undefined,
    );
    if (isMiscounted || lacksAudience) return;
    start((cursor) => {
      if (kind === "audience") return actions.audience({ selection, cursor }, change);
      if (kind === "delete") return actions.remove({ selection, cursor });
      return actions.retire({ selection, cursor }, kind === "retire");
    });
  }

  return (
    <Dialog open onOpenChange={running ? stop : leave}>
      <DialogContent
        title={isAsking ? title(countOf(count, "document")) : (result ?? doing)}
        description={isAsking ? description : undefined}
        onInteractOutside={(event) => event.preventDefault()}
        onCloseAutoFocus={() => (opener instanceof HTMLElement && opener.isConnected ? opener.focus() : placeFocus())}
      >
        <p role="status" className="sr-only">
          {result}
        </p>
        <form onSubmit={send} onChange={() => setFault(undefined)} className="flex flex-col gap-5">
          {/* Only hidden, so that what was chosen is still there if the first step fails. */}
          <div hidden={!isAsking} className="flex flex-col gap-5 empty:hidden">
            {kind === "audience" && <AudienceChoice />}
            {asksForCount && (
              <Field label={`Type ${count.toLocaleString("en")} to confirm`}>
                <Input name="count" required inputMode="numeric" autoComplete="off" className="max-w-40" />
              </Field>
            )}
          </div>
          {!isAsking && !isFinished && (
            <div className="flex flex-col gap-2">
              <Progress label="Documents done" value={seen / count} />
              <p className="text-muted">
                {stopping
                  ? "Stopping once the documents under way are done."
                  : running
                    ? `Keep this page open: ${progress}.`
                    : `Stopped with ${progress}.`}
              </p>
            </div>
          )}
          {total && !running && <BulkReport total={total} />}
          {(fault ?? error) && <Notice tone="danger">{fault ?? error}</Notice>}
          <div className="flex justify-end gap-3">
            <Button variant={isFinished ? "primary" : "secondary"} busy={stopping} onClick={running ? stop : leave}>
              {running ? "Stop" : isFinished ? "Done" : total ? "Leave the rest" : "Cancel"}
            </Button>
            {total?.nextCursor && !running && (
              <Button variant="primary" onClick={resume}>
                Go on
              </Button>
            )}
            {isAsking && (
              <Button type="submit" variant={kind === "delete" ? "danger" : "primary"}>
                {submit}
              </Button>
            )}
          </div>
        </form>
      </DialogContent>
    </Dialog>
  );
}

function AudienceChoice(): ReactNode {
  return (
    <>
      <fieldset className="flex flex-col gap-2.5">
        <legend className="mb-2.5 font-medium">What to do</legend>
        <Choice type="radio" name="mode" value="replace" label="Replace their audience" defaultChecked />
        <Choice type="radio" name="mode" value="add" label="Add to their audience" />
        <Choice type="radio" name="mode" value="remove" label="Remove from their audience" />
      </fieldset>
      <SharedAudiences />
    </>
  );
}
