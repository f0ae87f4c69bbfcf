"use client";

import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog, DialogClose, DialogContent, DialogTrigger } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import { ActionForm } from "./action-form";
import type { FormAction } from "./outcome";
import { SecretValue } from "./secret-value";
import { useHydrated } from "./use-hydrated";

export function CreateKeyDialog({ create }: { create: FormAction<string> }): ReactNode {
  const [key, setKey] = useState<string>();
  return (
    <Dialog onOpenChange={() => setKey(undefined)}>
      <DialogTrigger asChild>
        <Button className="self-start" disabled={!useHydrated()}>
          <Plus />
          Create a key
        </Button>
      </DialogTrigger>
      <DialogContent
        title={key ? "Copy your key" : "Create a key"}
        onInteractOutside={(event) => event.preventDefault()}
      >
        {key ? (
          <div className="flex flex-col gap-5">
            <SecretValue
              label="API key"
              hint="It is shown only this once. Fineprint keeps just its hash."
              value={key}
            />
            <DialogClose asChild>
              <Button variant="primary" className="self-end">
                Done
              </Button>
            </DialogClose>
          </div>
        ) : (
          <ActionForm place="dialog" action={create} submit="Create key" onDone={setKey}>
            <Field label="Name" hint="Say where it is used, so that you know what stops when you revoke it.">
              <Input name="name" required autoComplete="off" />
            </Field>
          </ActionForm>
        )}
      </DialogContent>
    </Dialog>
  );
}
