import type { Metadata } from "next";
import type { ReactNode } from "react";
import { type ListProps, listPage } from "@/app/admin/[slug]/conversations/list-page";
import { ConversationList } from "@/components/admin/conversations/conversation-list";
import { searchConversations } from "@/lib/insights/conversations/search-conversations";

export const metadata: Metadata = { title: "Conversations" };

export default function ConversationsPage(props: ListProps): ReactNode {
  return listPage({
    ...props,
    tab: "conversations",
    async load(member, query, place) {
      const { conversations, nextCursor } = await searchConversations(member, query);
      const showsMatch = Boolean(query.q ?? query.outcome ?? query.thumbs ?? query.withheld);
      const list = <ConversationList conversations={conversations} showsMatch={showsMatch} {...place} />;
      return { list, count: conversations.length, nextCursor };
    },
  });
}
