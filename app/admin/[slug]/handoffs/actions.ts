"use server";

import { redirect } from "next/navigation";
import { actAsMember } from "@/app/admin/act-as-member";
import type { Outcome } from "@/components/admin/outcome";
import { changeHandoff, sendHandoffAgain } from "@/lib/conversations/handoffs/manage-handoff";
import { eraseHandoff } from "@/lib/erasure/erase-handoff";

export async function setHandoffState(slug: string, id: string, state: "open" | "done"): Promise<Outcome> {
  return actAsMember(slug, (member) => changeHandoff(member, id, { state }));
}

export async function sendAgain(slug: string, id: string): Promise<Outcome> {
  return actAsMember(slug, (member) => sendHandoffAgain(member, id));
}

export async function removeHandoff(slug: string, id: string): Promise<Outcome> {
  const outcome = await actAsMember(slug, (member) => eraseHandoff(member, id));
  return outcome.ok ? redirect(`/admin/${slug}/handoffs`) : outcome;
}
