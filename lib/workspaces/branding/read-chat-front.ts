import { findWidget } from "@/lib/access/find-widget";
import { workspaceBySlug } from "@/lib/access/find-workspace";
import type { ChatFront } from "./branding";

export async function readChatFront(wanted: string): Promise<ChatFront> {
  const workspace = await workspaceBySlug(wanted);
  const { slug, name, sample, starters, contactUrl } = workspace;
  const { logo, accent, position, greeting, requireIdentity } = await findWidget(workspace);
  return { slug, name, sample, starters, contactUrl, logo, accent, position, greeting, requireIdentity };
}

export async function readAllowedOrigins(slug: string): Promise<string[]> {
  return (await findWidget(await workspaceBySlug(slug))).allowedOrigins;
}
