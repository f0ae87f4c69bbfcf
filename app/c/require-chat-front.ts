import { notFound } from "next/navigation";
import { cache } from "react";
import type { ChatFront } from "@/lib/workspaces/branding/branding";
import { findChatFront } from "@/lib/workspaces/branding/find-chat-front";

export const requireChatFront = cache(
  async (slug: string): Promise<ChatFront> => (await findChatFront(slug)) ?? notFound(),
);
