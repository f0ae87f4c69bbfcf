import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireChatFront } from "@/app/c/require-chat-front";

export async function generateMetadata({ params }: { params: Promise<{ slug: string }> }): Promise<Metadata> {
  return { title: { absolute: (await requireChatFront((await params).slug)).name } };
}

export default function CustomerLayout({ children }: { children: ReactNode }): ReactNode {
  return children;
}
