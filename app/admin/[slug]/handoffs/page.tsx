import clsx from "clsx";
import { ArrowRight, CircleCheck, Headset } from "lucide-react";
import type { Metadata } from "next";
import Link from "next/link";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { requireMember } from "@/app/auth";
import { HandoffList } from "@/components/admin/handoffs/handoff-list";
import { PageHeader } from "@/components/admin/page-header";
import { Poll } from "@/components/admin/poll";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { isAppError } from "@/lib/base/errors";
import { listHandoffs } from "@/lib/conversations/handoffs/list-handoffs";
import { readSettings } from "@/lib/workspaces/settings";

export const metadata: Metadata = { title: "Hand-offs" };

type Props = {
  params: Promise<{ slug: string }>;
  searchParams: Promise<Partial<Record<"state" | "cursor", string | string[]>>>;
};

const VIEWS = {
  open: {
    label: "Open",
    icon: Headset,
    title: "Nobody is waiting",
    text: "When a customer asks for a person, their details and conversation appear here.",
  },
  done: {
    label: "Done",
    icon: CircleCheck,
    title: "None is done yet",
    text: "A hand-off moves here once someone has marked it done.",
  },
};

export default async function HandoffsPage({ params, searchParams }: Props): Promise<ReactNode> {
  const [{ slug }, query] = await Promise.all([params, searchParams]);
  const [state, cursor] = [query.state === "done" ? "done" : "open", query.cursor?.toString()] as const;
  const member = await requireMember(slug);
  const addressOf = (view: string): string => `/admin/${slug}/handoffs?state=${view}`;
  const { handoffs, nextCursor } = await listHandoffs(member, { state, cursor }).catch((error: unknown) =>
    cursor && isAppError(error) ? redirect(addressOf(state)) : Promise.reject(error),
  );
  if (cursor && !handoffs.length) redirect(addressOf(state));
  const { icon, title, text } = VIEWS[state];
  return (
    <>
      <PageHeader title="Hand-offs" description="Customers who have asked for a person.">
        <nav aria-label="State" className="flex gap-0.5 rounded-lg bg-subtle p-0.5">
          {Object.entries(VIEWS).map(([view, { label }]) => (
            <Link
              key={view}
              href={addressOf(view)}
              aria-current={view === state ? "page" : undefined}
              className={clsx(
                "flex h-8 pointer-coarse:h-10 items-center rounded-md border px-3.5 font-medium",
                view === state ? "bg-panel" : "border-transparent text-muted hover:text-ink",
              )}
            >
              {label}
            </Link>
          ))}
        </nav>
      </PageHeader>
      {handoffs.length ? (
        <HandoffList slug={slug} handoffs={handoffs} timeZone={(await readSettings(member)).timeZone} />
      ) : (
        <EmptyState icon={icon} title={title} className="rounded-xl border border-line-strong border-dashed">
          {text}
        </EmptyState>
      )}
      {nextCursor && (
        <Button asChild className="mt-4">
          <Link href={`${addressOf(state)}&cursor=${nextCursor}`}>
            Older
            <ArrowRight />
          </Link>
        </Button>
      )}
      {state === "open" && <Poll seconds={10} />}
    </>
  );
}
