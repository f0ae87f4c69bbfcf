"use client";

import clsx from "clsx";
import { Check } from "lucide-react";
import type { ReactNode, SubmitEvent } from "react";
import { Button } from "@/components/ui/button";
import { DialogClose } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import type { FormAction } from "./outcome";
import { useAction } from "./use-action";
import { useHydrated } from "./use-hydrated";

type ActionFormProps<Value> = {
  action: FormAction<Value>;
  submit: string;
  /** Where it stands, which decides how its buttons are laid out. */
  place?: "section" | "dialog" | "card";
  danger?: boolean;
  /** Shown beside the button after a success. */
  done?: string;
  onDone?: (value: Value) => void;
  children?: ReactNode;
};

/** It submits by hand, because React empties a form after its own `action`, even one that was refused. */
export function ActionForm<Value>({
  action,
  submit,
  place = "section",
  danger,
  done,
  onDone,
  children,
}: ActionFormProps<Value>): ReactNode {
  const { run, pending, outcome, clear } = useAction(onDone);
  const hydrated = useHydrated();

  function send(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    if (!pending) run(() => action(form));
  }

  return (
    <form method="post" onSubmit={send} onChange={() => outcome?.ok && clear()} className="flex flex-col gap-5">
      {children}
      {outcome?.ok === false && <Notice tone="danger">{outcome.error}</Notice>}
      <div className={clsx("flex items-center gap-3", place === "dialog" && "justify-end")}>
        {place === "dialog" && (
          <DialogClose asChild>
            <Button>Cancel</Button>
          </DialogClose>
        )}
        <Button
          type="submit"
          variant={danger ? "danger" : "primary"}
          busy={pending}
          disabled={!hydrated}
          className={clsx(place === "card" && "w-full")}
        >
          {submit}
        </Button>
        {done && (
          <p role="status" className="flex items-center gap-1.5 text-success">
            {outcome?.ok && (
              <>
                <Check className="size-4" />
                {done}
              </>
            )}
          </p>
        )}
      </div>
    </form>
  );
}
