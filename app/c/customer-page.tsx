import { headers } from "next/headers";
import type { ReactNode } from "react";
import type { SearchParams } from "@/app/admin/list-query";
import { chooseLanguage } from "@/components/chat/languages/choose-language";
import { InLanguage } from "@/components/chat/languages/in-language";
import { AccentStyle } from "@/components/widget/accent-style";
import type { ChatFront } from "@/lib/workspaces/branding/branding";

type CustomerPageProps = { front: ChatFront; query: Promise<SearchParams>; children: ReactNode };

/** Gives a page the workspace's colours and the customer's language. */
export async function CustomerPage({ front, query, children }: CustomerPageProps): Promise<ReactNode> {
  const { lang, theme: asked } = await query;
  const theme = asked === "light" || asked === "dark" ? asked : undefined;
  const language = chooseLanguage(lang?.toString(), (await headers()).get("accept-language"));
  return (
    <InLanguage language={language}>
      <AccentStyle accent={front.accent} theme={theme} />
      <div data-theme={theme}>{children}</div>
    </InLanguage>
  );
}
