"use client";

import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ActionForm } from "@/components/admin/action-form";
import { AudienceFields } from "@/components/admin/audience-fields";
import type { FormAction } from "@/components/admin/outcome";
import { splitLines } from "@/components/admin/split-lines";
import { Field, Input, Textarea } from "@/components/ui/field";
import { type Curated, LIMITS } from "@/lib/insights/curated/curated";
import { GroundPicker, type GroundPickerProps } from "./ground-picker";

type CuratedFormProps = {
  action: FormAction;
  submit: string;
  initial: Partial<Pick<Curated, "question" | "phrasings" | "text" | "audience" | "products">>;
  /** How customers put it. They are only offered, since what is copied from them outlives an erasure. */
  offered?: string[];
  grounds: GroundPickerProps;
};

export function CuratedForm({ action, submit, initial, offered = [], grounds }: CuratedFormProps): ReactNode {
  const [question, setQuestion] = useState(initial.question ?? "");
  const [phrasings, setPhrasings] = useState(initial.phrasings?.join("\n") ?? "");
  const taken = [question, ...splitLines(phrasings)];
  const left = offered.map((each) => each.replace(/\s+/g, " ").trim()).filter((each) => !taken.includes(each));
  return (
    <ActionForm action={action} submit={submit} done="Saved">
      <div className="grid gap-x-10 gap-y-5 lg:grid-cols-[minmax(0,1fr)_17rem]">
        <div className="flex min-w-0 flex-col gap-5">
          <Field
            label="Question"
            hint="Customers see it as the source’s title, so keep it short and leave out personal details."
          >
            <Input
              name="question"
              dir="auto"
              required
              maxLength={LIMITS.question}
              value={question}
              onChange={({ target }) => setQuestion(target.value)}
            />
          </Field>
          <Field
            label="Answer"
            hint="It is given word for word, as plain text. For a list, begin each line with a hyphen and a space."
          >
            <Textarea
              name="text"
              dir="auto"
              required
              maxLength={LIMITS.text}
              defaultValue={initial.text}
              className="min-h-32!"
            />
          </Field>
          <div className="flex flex-col gap-2">
            <Field label="Other ways to ask it" hint="One a line. Close paraphrases are recognised without them.">
              <Textarea
                name="phrasings"
                dir="auto"
                value={phrasings}
                onChange={({ target }) => setPhrasings(target.value)}
              />
            </Field>
            {left.length > 0 && (
              <ul aria-label="How customers put it" className="flex flex-wrap gap-1.5">
                {left.map((wording) => (
                  <li key={wording} className="min-w-0">
                    <button
                      type="button"
                      aria-label={`Add: ${wording}`}
                      className="flex h-7 pointer-coarse:h-10 max-w-full items-center gap-1 rounded-md border px-2 text-xs hover:bg-subtle"
                      onClick={() => setPhrasings([...splitLines(phrasings), wording].join("\n"))}
                    >
                      <Plus className="size-3.5 shrink-0 text-muted" />
                      <bdi className="truncate">{wording}</bdi>
                    </button>
                  </li>
                ))}
              </ul>
            )}
          </div>
          <GroundPicker {...grounds} question={question} />
        </div>
        <div className="flex min-w-0 flex-col gap-5">
          <AudienceFields audience={initial.audience} products={initial.products} />
        </div>
      </div>
    </ActionForm>
  );
}
