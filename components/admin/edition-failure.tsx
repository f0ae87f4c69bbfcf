import { RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import type { Edition } from "@/lib/documents/document";
import { ActionButton } from "./action-button";
import { FormDialog } from "./form-dialog";
import type { Outcome } from "./outcome";
import { formatDay } from "./wording";

type EditionAction = (documentId: string, editionId: string) => Promise<Outcome>;

export type EditionActions = { readAgain: EditionAction; discard: EditionAction };

type EditionFailureProps = {
  documentId: string;
  edition: Edition;
  /** Absent for a member who may not change documents. */
  actions?: EditionActions;
};

function consequenceOf({ status, effectiveFrom, corrects }: Edition): string {
  if (status === "ready") return "The earlier reading still answers.";
  return effectiveFrom && !corrects
    ? `From ${formatDay(effectiveFrom)}, no earlier edition answers in its place until it is retried or discarded.`
    : "";
}

/** Why an edition could not be read, and the ways on. */
export function EditionFailure({ documentId, edition, actions }: EditionFailureProps): ReactNode {
  if (!edition.error || edition.stage) return null;
  return (
    <div className="relative col-span-full mt-1 flex flex-wrap items-center gap-2 rounded-lg bg-danger-soft px-3 py-2">
      <p className="wrap-anywhere flex-1 basis-64 text-danger">
        {edition.error} {consequenceOf(edition)}
      </p>
      {actions && (
        <ActionButton size="sm" action={actions.readAgain.bind(null, documentId, edition.id)}>
          <RotateCw />
          Retry
        </ActionButton>
      )}
      {actions && edition.status === "failed" && (
        <FormDialog
          button={{ size: "sm", children: "Discard" }}
          title={`Discard ${edition.fileName}?`}
          description="The file is removed. If it is the document's only edition, the document goes with it."
          action={actions.discard.bind(null, documentId, edition.id)}
          submit="Discard"
          danger
        />
      )}
    </div>
  );
}
