import type { ReactNode } from "react";
import { LinkTabs } from "@/components/admin/link-tabs";

const TABS = { team: "Members", audit: "Audit log" };

export function TeamTabs({ slug, current }: { slug: string; current: keyof typeof TABS }): ReactNode {
  const tabs = Object.entries(TABS).map(([page, label]) => ({
    href: `/admin/${slug}/${page}`,
    label,
    current: page === current,
  }));
  return <LinkTabs label="Team" tabs={tabs} />;
}
