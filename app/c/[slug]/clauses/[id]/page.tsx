import type { Metadata } from "next";
import type { ReactNode } from "react";
import { currentUserId } from "@/app/auth";
import { findStorefront } from "@/app/c/find-storefront";
import { ClausePage } from "@/components/chat/clause-page";
import { listMemberships } from "@/lib/access/users";

type Props = { params: Promise<{ slug: string; id: string }>; searchParams: Promise<{ words?: string | string[] }> };

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: { absolute: (await findStorefront((await params).slug)).name }, robots: { index: false } };
}

export default async function ClauseAddress({ params, searchParams }: Props): Promise<ReactNode> {
  const { slug, id } = await params;
  const storefront = await findStorefront(slug);
  const userId = await currentUserId();
  const memberships = userId ? await listMemberships(userId) : [];
  const [, start, end] = /^(\d{1,9})-(\d{1,9})$/.exec(String((await searchParams).words))?.map(Number) ?? [];
  const words = start !== undefined && end !== undefined && start < end ? { start, end } : undefined;
  return (
    <ClausePage
      storefront={storefront}
      target={{ clauseId: id, words }}
      isMember={memberships.some((each) => each.slug === slug)}
    />
  );
}
