import clsx from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";

type LinkTabsProps = { label: string; tabs: { href: string; label: string; current: boolean }[] };

/** The way between sibling pages. It stands below the page's header. */
export function LinkTabs({ label, tabs }: LinkTabsProps): ReactNode {
  return (
    <nav aria-label={label} className="mb-5 flex flex-wrap gap-x-5 border-b">
      {tabs.map((tab) => (
        <Link
          key={tab.href}
          href={tab.href}
          aria-current={tab.current ? "page" : undefined}
          className={clsx(
            "-mb-px flex h-10 pointer-coarse:h-11 items-center whitespace-nowrap border-b-2 font-medium",
            tab.current ? "border-ink" : "border-transparent text-muted hover:text-ink",
          )}
        >
          {tab.label}
        </Link>
      ))}
    </nav>
  );
}
