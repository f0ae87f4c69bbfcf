"use client";

import type { ReactNode, SubmitEvent } from "react";
import type { FormAction } from "@/components/admin/outcome";
import { useAction } from "@/components/admin/use-action";
import { useHydrated } from "@/components/admin/use-hydrated";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";

export function TryQuestion({ match }: { match: FormAction<string | null> }): ReactNode {
  const { run, pending, outcome, clear } = useAction<string | null>();

  function send(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    run(() => match(form));
  }

  return (
    <form method="post" onSubmit={send} onChange={clear} className="mt-2 flex flex-col gap-3">
      <Field label="Try a question">
        <div className="flex gap-2">
          <Input name="question" dir="auto" required autoComplete="off" />
          <Button type="submit" busy={pending} disabled={!useHydrated()}>
            Try
          </Button>
        </div>
      </Field>
      {outcome?.ok === false && <Notice tone="danger">{outcome.error}</Notice>}
      {outcome?.ok && (
        <Notice tone={outcome.value ? "accent" : "neutral"}>
          {outcome.value
            ? `This goes to a person, as “${outcome.value}”. If it should not, add it to that topic's exceptions.`
            : "The assistant would answer this. If it should not, add it to a topic's examples."}
        </Notice>
      )}
    </form>
  );
}
