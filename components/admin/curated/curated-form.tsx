"use client";

import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { AudienceFields } from "@/components/admin/audience/audience-fields";
import { ActionForm } from "@/components/admin/forms/action-form";
import type { FormAction } from "@/components/admin/forms/outcome";
import { splitLines } from "@/components/admin/forms/split-lines";
import { countOf } from "@/components/admin/text/wording";
import { Field, Input, Textarea } from "@/components/ui/field";
import { type Curated, LIMITS } from "@/lib/insights/curated/curated";
import { GroundPicker, type GroundPickerProps } from "./ground-picker";

type CuratedFormProps = {
  action: FormAction;
  submit: string;
  initial: Partial<Pick<Curated, "question" | "phrasings" | "text" | "audience" | "products" | "version">>;
  /**
   * Customers' own wordings of the question. They are offered as phrasings, which customers never see, and are never
   * prefilled.
   */
  offered?: string[];
  grounds: GroundPickerProps;
};

const LABELS = {
  question: "Question",
  text: "Answer",
  phrasings: "Other ways to ask it",
  grounds: { label: "Supporting clauses", words: (now: unknown) => countOf([now].flat().length, "clause") },
  audience: "Audience",
  products: "Products",
};

export function CuratedForm({ action, submit, ...fields }: CuratedFormProps): ReactNode {
  const { version } = fields.initial;
  return (
    <ActionForm action={action} submit={submit} done="Saved" edits={version ? { version, labels: LABELS } : undefined}>
      <CuratedFields {...fields} />
    </ActionForm>
  );
}

function CuratedFields({ initial, offered = [], grounds }: Omit<CuratedFormProps, "action" | "submit">): ReactNode {
  const [question, setQuestion] = useState(initial.question ?? "");
  const [phrasings, setPhrasings] = useState(initial.phrasings?.join("\n") ?? "");
  const taken = [question, ...splitLines(phrasings)];
  const left = offered.map((each) => each.replace(/\s+/g, " ").trim()).filter((each) => !taken.includes(each));
  return (
    <div className="grid gap-x-10 gap-y-5 lg:grid-cols-[minmax(0,1fr)_17rem]">
      <div className="flex min-w-0 flex-col gap-5">
        <Field
          label="Question"
          hint="Customers see it as the source’s title. Keep it short, and put it in your own words."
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
          <Field label="Other ways to ask it" hint="One on each line. You need not list close paraphrases.">
            <Textarea
              name="phrasings"
              dir="auto"
              value={phrasings}
              onChange={({ target }) => setPhrasings(target.value)}
            />
          </Field>
          {left.length > 0 && (
            <p className="mt-1 text-muted text-xs">
              Add the ways that customers asked it. Other customers never see them, and each is deleted if its customer
              is erased.
            </p>
          )}
          {left.length > 0 && (
            <ul aria-label="How customers put it" className="flex flex-wrap gap-1.5">
              {left.map((wording) => (
                <li key={wording} className="min-w-0">
                  <button
                    type="button"
                    aria-label={`Add: ${wording}`}
                    className="flex min-h-7 pointer-coarse:min-h-10 max-w-full items-center gap-1 rounded-md border px-2 py-1 text-left text-xs hover:bg-subtle"
                    onClick={() => setPhrasings([...splitLines(phrasings), wording].join("\n"))}
                  >
                    <Plus className="size-3.5 shrink-0 text-muted" />
                    <bdi className="wrap-anywhere">{wording}</bdi>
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
  );
}
