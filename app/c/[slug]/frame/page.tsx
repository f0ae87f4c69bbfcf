import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { CustomerPage, type Query } from "@/app/c/customer-page";
import { requireChatFront } from "@/app/c/require-chat-front";
import { sampleCustomers } from "@/app/c/sample-customers";
import { FramedChat } from "@/components/widget/framed-chat";

type Props = { params: Promise<{ slug: string }>; searchParams: Query };

export const metadata: Metadata = { robots: { index: false } };

/** What the widget's frame shows. proxy.ts has checked `origin` against the workspace's list. */
export default async function FramePage({ params, searchParams }: Props): Promise<ReactNode> {
  const front = await requireChatFront((await params).slug);
  const { origin, inline } = await searchParams;
  if (typeof origin !== "string") notFound();
  return (
    <CustomerPage front={front} query={searchParams}>
      <FramedChat
        front={front}
        customers={front.sample ? sampleCustomers : []}
        site={origin}
        isInline={Boolean(inline)}
      />
    </CustomerPage>
  );
}
