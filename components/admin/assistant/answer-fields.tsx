import type { ReactNode } from "react";
import { Choice, Field, Textarea } from "@/components/ui/field";
import type { AssistantSettings } from "@/lib/workspaces/assistant-settings";

export function AnswerFields({ settings: { guidance, quotesOnly } }: { settings: AssistantSettings }): ReactNode {
  return (
    <>
      <Field
        label="Guidance"
        hint="House rules in plain words. They change no fact, and each sentence is checked all the same."
      >
        <Textarea
          name="guidance"
          dir="auto"
          defaultValue={guidance ?? ""}
          placeholder="Say “member”, not “customer”."
        />
      </Field>
      <Choice
        name="quotesOnly"
        label="Quotes only"
        hint="The AI model chooses the words, and the customer sees only the document's own."
        defaultChecked={quotesOnly}
      />
    </>
  );
}
