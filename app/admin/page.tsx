import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { currentUserId } from "@/app/auth";
import { leaveConsole } from "@/app/sign-in/actions";
import { EntryCard } from "@/components/admin/entry-card";
import { Button } from "@/components/ui/button";
import { listMemberships } from "@/lib/access/users";

export const metadata: Metadata = { title: "Console" };

export default async function Console(): Promise<ReactNode> {
  const userId = await currentUserId();
  if (!userId) redirect("/sign-in");
  const [first] = await listMemberships(userId);
  if (first) redirect(`/admin/${first.slug}`);
  return (
    <EntryCard title="You are in no workspace" description="You are signed in, but no workspace has you as a member.">
      <form action={leaveConsole}>
        <Button type="submit">Sign out</Button>
      </form>
    </EntryCard>
  );
}
