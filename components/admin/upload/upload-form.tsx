import { CircleAlert, CircleCheck, FileText, LoaderCircle, Upload, X } from "lucide-react";
import { type MouseEvent, type ReactNode, type SubmitEvent, useRef } from "react";
import { AudienceFields } from "@/components/admin/audience/audience-fields";
import { DateFields } from "@/components/admin/forms/date-fields";
import { countOf, formatSize } from "@/components/admin/text/wording";
import { Button } from "@/components/ui/button";
import { Choice, Field, Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { nameFields } from "@/lib/base/name-fields";
import { limits } from "@/lib/formats/limits";
import type { BatchFile, UploadBatch } from "./use-upload-batch";

type UploadFormProps = {
  batch: UploadBatch;
  close: () => void;
  /** The fields that set the files' audience. */
  readers?: ReactNode;
};

export function UploadForm({ batch, close, readers = <AudienceFields /> }: UploadFormProps): ReactNode {
  const list = useRef<HTMLDivElement>(null);
  const [first, second] = batch.files;
  const isOver = !batch.sending && !batch.due.length && batch.files.some(({ outcome }) => outcome?.ok);

  async function send(event: SubmitEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    list.current?.scrollIntoView({ block: "nearest" });
    if (await batch.send(new FormData(event.currentTarget), false)) close();
  }

  async function addEdition({ currentTarget: { form } }: MouseEvent<HTMLButtonElement>): Promise<void> {
    if (form && (await batch.send(new FormData(form), true))) close();
  }

  return (
    <form onSubmit={send} onChange={batch.forgetKeyInUse} className="flex flex-col gap-5">
      <div className="grid gap-x-8 gap-y-5 sm:grid-cols-2">
        <div ref={list} className="flex min-w-0 flex-col gap-3">
          <label className="relative flex cursor-pointer flex-col items-center justify-center gap-1 rounded-xl border border-line-strong border-dashed px-4 py-6 text-center outline-accent hover:bg-subtle has-focus-visible:outline-2 has-[+ul:empty]:grow">
            <Upload className="mb-1 size-5 text-muted" />
            <span className="font-medium">
              Drop files here, or <span className="text-accent">choose files</span>
            </span>
            <span className="max-w-64 text-balance text-muted text-xs">
              PDF, Word, Excel, PowerPoint, OpenDocument, HTML, text, mail, scans or a ZIP of them, up to{" "}
              {limits.fileBytes / 2 ** 20} MB each.
            </span>
            <input
              type="file"
              multiple
              className="sr-only"
              onChange={({ target }) => {
                batch.add([...(target.files ?? [])]);
                target.value = "";
              }}
            />
          </label>
          <BatchList batch={batch} />
        </div>
        <div className="flex min-w-0 flex-col gap-5">
          {readers}
          <DateFields />
          <Choice name="draft" value="true" label="Keep as a draft" hint="No reader gets it until you publish it." />
          <Field
            label="Key"
            hint={
              <>
                Optional. An id of your own for{" "}
                {first && second ? (
                  <>
                    the first file, <bdi className="wrap-anywhere">{first.file.name}</bdi>,
                  </>
                ) : (
                  "this document,"
                )}{" "}
                for use in customer imports and the API.
              </>
            }
          >
            <Input name="key" autoCapitalize="none" autoComplete="off" disabled={first?.outcome?.ok} />
          </Field>
        </div>
      </div>
      <div className="sticky -bottom-5 -mx-5 -mb-5 flex flex-wrap justify-end gap-3 border-t bg-panel px-5 py-4 sm:-bottom-6 sm:-mx-6 sm:-mb-6 sm:px-6">
        {batch.error && (
          <Notice tone="danger" className="w-full">
            {batch.error}
          </Notice>
        )}
        {batch.keyInUse && (
          <Notice tone="warning" className="w-full">
            {batch.keyInUse} Change the key to keep both, or add this file as that document’s new edition. Without a
            first day, it replaces the wording that answers now.
          </Notice>
        )}
        <Button variant={isOver ? "primary" : "secondary"} onClick={batch.sending ? batch.stop : close}>
          {batch.sending ? "Stop" : isOver ? "Done" : "Cancel"}
        </Button>
        {batch.keyInUse && <Button onClick={addEdition}>Add it as an edition</Button>}
        {!isOver && (
          <Button type="submit" variant="primary" busy={batch.sending} disabled={!batch.due.length}>
            {batch.due.length ? `Upload ${countOf(batch.due.length, "file")}` : "Upload"}
          </Button>
        )}
      </div>
    </form>
  );
}

const REFUSED: Record<string, string> = { unconfirmed: "Not confirmed", idempotency_key_used: "Added earlier" };

function stateOf({ file, sending, outcome }: BatchFile): [icon: ReactNode, words: string] {
  if (sending) return [<LoaderCircle key="icon" className="animate-spin text-accent" />, "Sending"];
  if (!outcome) return [<FileText key="icon" className="text-muted" />, formatSize(file.size)];
  if (!outcome.ok)
    return [<CircleAlert key="icon" className="text-danger" />, REFUSED[outcome.reason ?? ""] ?? "Not added"];
  const { documents } = outcome.value;
  const words = documents ? `Added ${countOf(documents.length, "file")}` : "Added";
  return [<CircleCheck key="icon" className="text-success" />, words];
}

function faultsOf({ outcome }: BatchFile): string[] {
  if (!outcome) return [];
  if (!outcome.ok) return [outcome.error];
  return [...new Set(outcome.value.skipped?.map(({ file, error }) => `Skipped ${file}: ${nameFields(error)}`))];
}

function BatchList({ batch }: { batch: UploadBatch }): ReactNode {
  return (
    <ul aria-label="Files" aria-live="polite" className="divide-y rounded-xl border empty:hidden">
      {batch.files.map((each) => {
        const [icon, words] = stateOf(each);
        return (
          <li key={each.id} className="px-3">
            <div className="flex h-11 items-center gap-2.5 [&>svg]:size-4 [&>svg]:shrink-0">
              {icon}
              <span className="flex-1 truncate">{each.file.name}</span>
              <span className="text-muted text-xs tabular-nums">{words}</span>
              {!batch.sending && !each.outcome?.ok && (
                <Button
                  variant="ghost"
                  size="icon"
                  className="-mr-1.5"
                  aria-label={`Remove ${each.file.name}`}
                  onClick={() => batch.remove(each.id)}
                >
                  <X />
                </Button>
              )}
            </div>
            {faultsOf(each).map((fault) => (
              <p key={fault} className="wrap-anywhere -mt-1.5 mb-3 pl-6.5 text-danger text-xs">
                {fault}
              </p>
            ))}
          </li>
        );
      })}
    </ul>
  );
}
