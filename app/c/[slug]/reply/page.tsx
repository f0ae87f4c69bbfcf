import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { SearchParams } from "@/app/admin/list-query";
import { CustomerPage } from "@/app/c/customer-page";
import { requireChatFront } from "@/app/c/require-chat-front";
import { LinkedChat } from "@/components/chat/pages/linked-chat";

type Props = { params: Promise<{ slug: string }>; searchParams: Promise<SearchParams> };

export const metadata: Metadata = { robots: { index: false } };

/** The page that a link in a mail opens. The link's token is in the URL fragment, which is never sent to a server. */
export default async function ReplyPage({ params, searchParams }: Props): Promise<ReactNode> {
  const front = await requireChatFront((await params).slug);
  return (
    <CustomerPage front={front} query={searchParams}>
      <LinkedChat front={front} />
    </CustomerPage>
  );
}
