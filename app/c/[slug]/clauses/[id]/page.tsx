import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { SearchParams } from "@/app/admin/list-query";
import { currentUserId } from "@/app/auth";
import { CustomerPage } from "@/app/c/customer-page";
import { requireChatFront } from "@/app/c/require-chat-front";
import { ReloadWhenRestored } from "@/components/admin/team/reload-when-restored";
import { ClausePage } from "@/components/chat/pages/clause-page";
import { listMemberships } from "@/lib/access/members/memberships";

type Props = { params: Promise<{ slug: string; id: string }>; searchParams: Promise<SearchParams> };

export const metadata: Metadata = { robots: { index: false } };

export default async function ClauseAddress({ params, searchParams }: Props): Promise<ReactNode> {
  const { slug, id } = await params;
  const front = await requireChatFront(slug);
  const userId = await currentUserId();
  const memberships = userId ? await listMemberships(userId) : [];
  const isMember = memberships.some((each) => each.slug === slug);
  const [, start, end] = /^(\d{1,9})-(\d{1,9})$/.exec(String((await searchParams).words))?.map(Number) ?? [];
  const words = start !== undefined && end !== undefined && start < end ? [{ start, end }] : undefined;
  return (
    <CustomerPage front={front} query={searchParams}>
      {isMember && <ReloadWhenRestored />}
      <ClausePage front={front} target={{ clauseId: id, words }} isMember={isMember} />
    </CustomerPage>
  );
}
