import { useRef, useState } from "react";
import { callAction } from "@/components/admin/call-action";
import type { FormAction, Outcome, Refusal } from "@/components/admin/outcome";
import { refuseOversized } from "@/components/admin/refuse-oversized";
import { useLeaveWarning } from "@/components/admin/use-leave-warning";
import type { Uploaded } from "@/lib/documents/upload-document";

export type BatchFile = { id: number; file: File; sending?: boolean; outcome?: Outcome<Uploaded> };

export type UploadBatch = {
  files: BatchFile[];
  /** Those that the next press of the button sends. */
  due: BatchFile[];
  sending: boolean;
  /** A refusal of the form itself, which every file would meet. */
  error: string | undefined;
  add: (files: File[]) => void;
  remove: (id: number) => void;
  /** Resolves to whether there is nothing left to tell. */
  send: (fields: FormData) => Promise<boolean>;
  stop: () => void;
  clear: () => void;
};

const FORM_FAULTS = ["invalid_request", "unauthorized", "forbidden", "not_found"];
const PASSING_FAULTS = ["unavailable", "internal", "rate_limited", "conflict"];

const isDue = ({ outcome }: BatchFile): boolean => !outcome || (!outcome.ok && PASSING_FAULTS.includes(outcome.code));
const isWhole = (outcome?: Outcome<Uploaded>): boolean => outcome?.ok === true && !outcome.value.skipped?.length;

/** A dropped folder looks like a file until it is read. Sending it would fail as a lost connection does. */
function refuseUnreadable(file: File): Promise<Refusal | undefined> {
  const error = "It is a folder, or has changed since it was chosen. Choose the files themselves, or a ZIP of them.";
  return (file.size ? file.slice(0, 1) : file).arrayBuffer().then(
    () => undefined,
    () => ({ ok: false, code: "unreadable_file", error }),
  );
}

/** Sends one file an action, so that each has its own outcome and a bad one holds up no other. */
export function useUploadBatch(upload: FormAction<Uploaded>): UploadBatch {
  const [files, setFiles] = useState<BatchFile[]>([]);
  const [sending, setSending] = useState(false);
  const [error, setError] = useState<string>();
  const nextId = useRef(0);
  const stopped = useRef(false);
  const due = files.filter(isDue);

  useLeaveWarning(sending);

  const update = (changed: BatchFile): void =>
    setFiles((all) => all.map((each) => (each.id === changed.id ? changed : each)));

  async function send(fields: FormData): Promise<boolean> {
    const outcomes = new Map(files.map(({ id, outcome }) => [id, outcome]));
    const idsGiven = nextId.current;
    stopped.current = false;
    setError(undefined);
    setSending(true);
    for (const { id, file } of due) {
      if (stopped.current) break;
      update({ id, file, sending: true });
      fields.set("file", file);
      const outcome = (await refuseUnreadable(file)) ?? (await callAction(() => upload(fields)));
      if (!outcome.ok && FORM_FAULTS.includes(outcome.code)) {
        update({ id, file });
        setError(outcome.error);
        break;
      }
      update({ id, file, outcome });
      outcomes.set(id, outcome);
    }
    setSending(false);
    return nextId.current === idsGiven && [...outcomes.values()].every(isWhole);
  }

  return {
    files,
    due,
    sending,
    error,
    send,
    add(chosen) {
      const added = chosen.map((file) => ({ id: nextId.current++, file, outcome: refuseOversized(file) }));
      setFiles((all) => [...all, ...added]);
    },
    remove: (id) => setFiles((all) => all.filter((each) => each.id !== id)),
    stop() {
      stopped.current = true;
    },
    clear() {
      setFiles([]);
      setError(undefined);
    },
  };
}
