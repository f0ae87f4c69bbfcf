import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { currentUserId } from "@/app/auth";
import { ActionForm } from "@/components/admin/action-form";
import { EntryCard } from "@/components/admin/entry-card";
import { Field, Input } from "@/components/ui/field";
import { enterConsole } from "./actions";

export const metadata: Metadata = { title: "Sign in" };

export default async function SignIn(): Promise<ReactNode> {
  if (await currentUserId()) redirect("/admin");
  return (
    <EntryCard
      title="Sign in"
      description="Manage the documents that answer your customers."
      footnote="No account yet? On a new server, open the set-up link that Fineprint prints when it starts."
    >
      <ActionForm place="card" action={enterConsole} submit="Sign in">
        <Field label="Email">
          <Input name="email" type="email" autoComplete="username" required />
        </Field>
        <Field label="Password">
          <Input name="password" type="password" autoComplete="current-password" required />
        </Field>
      </ActionForm>
    </EntryCard>
  );
}
