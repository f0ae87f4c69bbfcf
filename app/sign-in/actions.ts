"use server";

import { redirect } from "next/navigation";
import { outcomeOf } from "@/app/admin/outcome-of";
import { signOut } from "@/app/auth";
import type { Outcome } from "@/components/admin/outcome";
import { startSession } from "./start-session";

export async function enterConsole(form: FormData): Promise<Outcome> {
  return outcomeOf(async () => {
    await startSession(form);
    redirect("/admin");
  });
}

export async function leaveConsole(): Promise<void> {
  await signOut({ redirect: false });
  redirect("/sign-in");
}
