import type { ReactNode } from "react";
import type { SearchParams } from "@/app/admin/list-query";
import { CustomerPage } from "@/app/c/customer-page";
import { requireChatFront } from "@/app/c/require-chat-front";
import { sampleCustomers } from "@/app/c/sample-customers";
import { HostedChat } from "@/components/chat/pages/hosted-chat";

type Props = { params: Promise<{ slug: string }>; searchParams: Promise<SearchParams> };

export default async function ChatPage({ params, searchParams }: Props): Promise<ReactNode> {
  const front = await requireChatFront((await params).slug);
  return (
    <CustomerPage front={front} query={searchParams}>
      <HostedChat front={front} customers={front.sample ? sampleCustomers : []} />
    </CustomerPage>
  );
}
