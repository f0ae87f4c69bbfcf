import type { Metadata } from "next";
import type { ReactNode } from "react";
import { findStorefront } from "@/app/c/find-storefront";
import { sampleCustomers } from "@/app/c/sample-customers";
import { Chat } from "@/components/chat/chat";

type Props = { params: Promise<{ slug: string }> };

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: { absolute: (await findStorefront((await params).slug)).name } };
}

export default async function ChatPage({ params }: Props): Promise<ReactNode> {
  const storefront = await findStorefront((await params).slug);
  return <Chat storefront={storefront} customers={storefront.sample ? sampleCustomers : []} />;
}
