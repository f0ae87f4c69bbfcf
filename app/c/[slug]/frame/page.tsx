import type { Metadata } from "next";
import { headers } from "next/headers";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import type { SearchParams } from "@/app/admin/list-query";
import { CustomerPage } from "@/app/c/customer-page";
import { requireChatFront } from "@/app/c/require-chat-front";
import { sampleCustomers } from "@/app/c/sample-customers";
import { FramedChat } from "@/components/widget/framed-chat";

type Props = { params: Promise<{ slug: string }>; searchParams: Promise<SearchParams> };

export const metadata: Metadata = { robots: { index: false } };

/**
 * This inline script runs before the page has loaded, so the loader can tell the frame from an error page without
 * waiting for React.
 */
const SAY_LOADING = 'parent.postMessage({type:"loading"},new URLSearchParams(location.search).get("origin"))';

/** What the widget's frame shows. proxy.ts has checked `origin` against the workspace's list. */
export default async function FramePage({ params, searchParams }: Props): Promise<ReactNode> {
  const front = await requireChatFront((await params).slug);
  const { origin, inline } = await searchParams;
  if (typeof origin !== "string") notFound();
  const nonce = /'nonce-([^']+)'/.exec((await headers()).get("content-security-policy") ?? "")?.[1];
  return (
    <CustomerPage front={front} query={searchParams}>
      {/* biome-ignore lint/security/noDangerouslySetInnerHtml: a fixed script */}
      <script nonce={nonce} suppressHydrationWarning dangerouslySetInnerHTML={{ __html: SAY_LOADING }} />
      <FramedChat
        front={front}
        customers={front.sample ? sampleCustomers : []}
        site={origin}
        isInline={Boolean(inline)}
      />
    </CustomerPage>
  );
}
