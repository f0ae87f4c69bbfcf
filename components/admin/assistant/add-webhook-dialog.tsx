"use client";

import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ActionForm } from "@/components/admin/action-form";
import type { FormAction } from "@/components/admin/outcome";
import { SecretValue } from "@/components/admin/secret-value";
import { useHydrated } from "@/components/admin/use-hydrated";
import { Button } from "@/components/ui/button";
import { Dialog, DialogClose, DialogContent, DialogTrigger } from "@/components/ui/dialog";
import { Choice, Field, Input } from "@/components/ui/field";

export function AddWebhookDialog({ create }: { create: FormAction<string> }): ReactNode {
  const [secret, setSecret] = useState<string>();
  const form = (
    <ActionForm place="dialog" action={create} submit="Add" onDone={setSecret}>
      <Field label="Address" hint="It gets a POST of JSON, and must answer with a 2xx status within 15 seconds.">
        <Input name="url" type="url" required autoComplete="off" placeholder="https://" />
      </Field>
      <fieldset className="flex flex-col gap-3">
        <legend className="mb-2 font-medium">Events</legend>
        <Choice
          name="events"
          value="handoff"
          defaultChecked
          label="Hand-offs"
          hint="Contact details, the transcript and its citations."
        />
        <Choice name="events" value="edition" label="Editions" hint="An upload is ready, or could not be read." />
      </fieldset>
    </ActionForm>
  );
  return (
    <Dialog onOpenChange={() => setSecret(undefined)}>
      <DialogTrigger asChild>
        <Button className="self-start" disabled={!useHydrated()}>
          <Plus />
          Add a webhook
        </Button>
      </DialogTrigger>
      <DialogContent
        title={secret ? "Copy the signing secret" : "Add a webhook"}
        onInteractOutside={(event) => event.preventDefault()}
      >
        {secret ? (
          <div className="grid gap-5">
            <SecretValue
              label="Signing secret"
              hint="It is shown only this once. Any Standard Webhooks library checks requests with it."
              value={secret}
            />
            <DialogClose asChild>
              <Button variant="primary" className="justify-self-end">
                Done
              </Button>
            </DialogClose>
          </div>
        ) : (
          form
        )}
      </DialogContent>
    </Dialog>
  );
}
