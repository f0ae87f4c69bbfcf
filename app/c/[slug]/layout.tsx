import type { Metadata } from "next";
import type { ReactNode } from "react";
import { findStorefront } from "@/app/c/find-storefront";

export async function generateMetadata({ params }: { params: Promise<{ slug: string }> }): Promise<Metadata> {
  return { title: { absolute: (await findStorefront((await params).slug)).name } };
}

export default function CustomerLayout({ children }: { children: ReactNode }): ReactNode {
  return children;
}
