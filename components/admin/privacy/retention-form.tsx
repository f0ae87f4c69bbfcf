"use client";

import { type ReactNode, useState } from "react";
import { ActionForm } from "@/components/admin/action-form";
import type { Outcome } from "@/components/admin/outcome";
import { countOf } from "@/components/admin/wording";
import { Choice, Field, Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import type { RetentionEffect } from "@/lib/erasure/retention/manage-retention";

type RetentionFormProps = {
  days: number | null;
  review: (days: number) => Promise<Outcome<RetentionEffect>>;
  save: (days: number | null) => Promise<Outcome>;
};

const removesAny = ({ conversations, answers }: RetentionEffect): boolean => conversations + answers > 0;

function describeEffect(effect: RetentionEffect): string {
  const { days, conversations, answers, openHandoffs, held } = effect;
  return [
    removesAny(effect)
      ? `Saving removes ${countOf(conversations, "conversation")} and ${countOf(answers, "API answer")} now, for good.`
      : "Saving removes nothing now.",
    openHandoffs > 0 && `That includes ${countOf(openHandoffs, "open hand-off")}.`,
    held > 0 && `${countOf(held, "held conversation")} will stay.`,
    `Others go once they are ${countOf(days, "day")} old.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** A period is saved in two steps, and the first says what it would remove. */
export function RetentionForm({ days, review, save }: RetentionFormProps): ReactNode {
  const [limited, setLimited] = useState(days !== null);
  const [effect, setEffect] = useState<RetentionEffect>();
  const isReview = limited && !effect;

  async function submit(form: FormData): Promise<Outcome<RetentionEffect | undefined>> {
    if (isReview) return review(Number(form.get("days")));
    const outcome = await save(effect?.days ?? null);
    return outcome.ok ? { ok: true, value: undefined } : outcome;
  }

  function choose(isLimited: boolean): void {
    setLimited(isLimited);
    setEffect(undefined);
  }

  const removes = effect && removesAny(effect);
  return (
    <ActionForm
      action={submit}
      onDone={setEffect}
      submit={isReview ? "Review" : removes ? "Save and remove" : "Save"}
      danger={removes}
      done={effect ? undefined : "Saved"}
    >
      <fieldset className="flex flex-col gap-3">
        <legend className="sr-only">How long conversations are kept</legend>
        <Choice
          type="radio"
          name="keep"
          label="Keep conversations for good"
          checked={!limited}
          onChange={() => choose(false)}
        />
        <Choice
          type="radio"
          name="keep"
          label="Remove them after a period"
          checked={limited}
          onChange={() => choose(true)}
        />
        {limited && (
          <Field label="Days" hint="Counted from a conversation's last message." className="pl-6.5">
            <Input
              name="days"
              type="number"
              required
              min={1}
              max={36_500}
              defaultValue={days ?? 365}
              onChange={() => setEffect(undefined)}
              className="max-w-28"
            />
          </Field>
        )}
      </fieldset>
      {effect && <Notice tone={removes ? "warning" : "neutral"}>{describeEffect(effect)}</Notice>}
    </ActionForm>
  );
}
