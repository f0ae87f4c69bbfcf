import { CircleCheck, Headset } from "lucide-react";
import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { addressWith, pickQuery, redirectIfInvalid, type SearchParams } from "@/app/admin/list-query";
import { requireMember } from "@/app/auth";
import { HandoffList } from "@/components/admin/handoffs/handoff-list";
import { LinkTabs } from "@/components/admin/link-tabs";
import { PageHeader } from "@/components/admin/page-header";
import { Pager } from "@/components/admin/pager";
import { Poll } from "@/components/admin/poll";
import { EmptyState } from "@/components/ui/empty-state";
import { listHandoffs } from "@/lib/conversations/handoffs/list-handoffs";
import { readSettings } from "@/lib/workspaces/settings";

export const metadata: Metadata = { title: "Hand-offs" };

type Props = { params: Promise<{ slug: string }>; searchParams: Promise<SearchParams> };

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
  const { slug } = await params;
  const { cursor, ...query } = pickQuery(await searchParams, ["state", "cursor"]);
  const state = query.state === "done" ? "done" : "open";
  const member = await requireMember(slug);
  const path = `/admin/${slug}/handoffs`;
  const first = addressWith(path, { state });
  const { handoffs, nextCursor } = await listHandoffs(member, { state, cursor }).catch(redirectIfInvalid(first));
  if (cursor && !handoffs.length) redirect(first);
  const tabs = Object.entries(VIEWS).map(([view, { label }]) => ({
    label,
    href: addressWith(path, { state: view }),
    current: view === state,
  }));
  const { icon, title, text } = VIEWS[state];
  return (
    <>
      <PageHeader title="Hand-offs" description="Customers who have asked for a person." />
      <LinkTabs label="State" tabs={tabs} />
      {handoffs.length ? (
        <HandoffList slug={slug} handoffs={handoffs} timeZone={(await readSettings(member)).timeZone} />
      ) : (
        <EmptyState icon={icon} title={title} framed>
          {text}
        </EmptyState>
      )}
      <Pager first={cursor && first} next={nextCursor && addressWith(path, { state, cursor: nextCursor })} />
      {state === "open" && <Poll seconds={10} />}
    </>
  );
}
