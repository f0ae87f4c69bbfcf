"use client";

import clsx from "clsx";
import {
  AppWindow,
  ArrowUpRight,
  Bot,
  Check,
  ChevronsUpDown,
  FileText,
  Globe,
  Inbox,
  ListChecks,
  LogOut,
  MessageCircle,
  MessageSquareQuote,
  Settings,
} from "lucide-react";
import Link from "next/link";
import { useSelectedLayoutSegment } from "next/navigation";
import { type ReactNode, startTransition, useEffect, useRef } from "react";
import { Menu, MenuContent, MenuItem, MenuLabel, MenuTrigger } from "@/components/ui/menu";
import type { Membership } from "@/lib/access/users";
import { useHydrated } from "./use-hydrated";

const ENTRIES = [
  { segment: "", label: "Documents", icon: FileText },
  { segment: "sources", label: "Help centres", icon: Globe },
  { segment: "todo", label: "To do", icon: ListChecks },
  { segment: "answers", label: "Answers", icon: MessageSquareQuote },
  { segment: "handoffs", label: "Hand-offs", icon: Inbox },
  { segment: "widget", label: "Widget", icon: AppWindow, forEditors: true },
  { segment: "assistant", label: "Assistant", icon: Bot, forEditors: true },
  { segment: "settings", label: "Settings", icon: Settings, forEditors: true },
];

const ENTRY =
  "flex h-9 pointer-coarse:h-11 shrink-0 items-center gap-2.5 rounded-lg border border-transparent px-2 md:px-2.5 font-medium -outline-offset-2 max-md:[&>svg]:hidden [&>svg]:size-4";
const AT_REST = "text-muted hover:bg-hover hover:text-ink";
const MENU_BUTTON = "flex h-11 min-w-0 items-center gap-2.5 rounded-lg px-1.5 text-left hover:bg-hover";

const initialOf = (name: string): string => [...name][0]?.toUpperCase() ?? "";

type RailProps = {
  current: Membership;
  memberships: Membership[];
  hasChat: boolean;
  /** What is waiting, by the segment of its entry. */
  counts: Partial<Record<string, number>>;
  signOut: () => Promise<void>;
};

/** Down the left on a wide screen, and along the top on a phone. */
export function Rail({ current, memberships, hasChat, counts, signOut }: RailProps): ReactNode {
  const segment = useSelectedLayoutSegment();
  const hydrated = useHydrated();
  const open = ENTRIES.find((entry) => entry.segment === segment)?.segment ?? "";
  const entries = ENTRIES.filter((entry) => !entry.forEditors || current.role !== "agent");
  const nav = useRef<HTMLElement>(null);
  // On a phone the entries scroll sideways, and the open one may lie beyond the edge.
  useEffect(() => {
    const entry = nav.current?.querySelector<HTMLElement>(`[data-segment="${open}"]`);
    if (entry) nav.current?.scrollTo({ left: entry.offsetLeft - (nav.current.clientWidth - entry.clientWidth) / 2 });
  }, [open]);
  return (
    <header className="grid grid-cols-[minmax(0,1fr)_auto] gap-x-2 gap-y-1 p-2 md:sticky md:top-0 md:flex md:h-dvh md:flex-col md:gap-3 md:p-3 print:hidden">
      <Menu>
        <MenuTrigger disabled={!hydrated} className={clsx(MENU_BUTTON, "max-w-full justify-self-start")}>
          <span
            aria-hidden
            className="flex size-7 shrink-0 items-center justify-center rounded-lg bg-accent font-semibold text-on-accent"
          >
            {initialOf(current.name)}
          </span>
          <span className="sr-only">Workspace: </span>
          <span className="wrap-anywhere line-clamp-2 flex-1 font-semibold leading-4.5">{current.name}</span>
          <ChevronsUpDown className="size-4 shrink-0 text-muted" />
        </MenuTrigger>
        <MenuContent align="start">
          <MenuLabel>Workspaces</MenuLabel>
          {memberships.map(({ slug, name }) => (
            <MenuItem key={slug} asChild>
              <Link href={`/admin/${slug}`} aria-current={slug === current.slug}>
                <span className="flex-1 truncate">{name}</span>
                {slug === current.slug && <Check className="text-accent" />}
              </Link>
            </MenuItem>
          ))}
        </MenuContent>
      </Menu>

      <nav
        ref={nav}
        aria-label="Console"
        className="relative col-span-2 row-start-2 flex gap-0.5 overflow-x-auto max-md:mask-r-from-85% max-md:pr-12 md:flex-1 md:flex-col"
      >
        {entries.map(({ segment, label, icon: Icon }) => (
          <Link
            key={segment}
            data-segment={segment}
            href={`/admin/${current.slug}${segment && `/${segment}`}`}
            aria-current={segment === open ? "page" : undefined}
            className={clsx(ENTRY, segment === open ? "border-line! bg-panel" : AT_REST)}
          >
            <Icon />
            {label}
            <Count waiting={counts[segment] ?? 0} />
          </Link>
        ))}
        {hasChat && (
          <a href={`/c/${current.slug}`} target="_blank" rel="noopener" className={clsx(ENTRY, AT_REST, "md:mt-3")}>
            <MessageCircle />
            <span className="flex flex-1 items-center justify-between gap-1">
              Chat
              <ArrowUpRight className="size-3.5" />
            </span>
          </a>
        )}
      </nav>

      <Menu>
        <MenuTrigger disabled={!hydrated} className={MENU_BUTTON}>
          <span
            aria-hidden
            className="flex size-7 shrink-0 items-center justify-center rounded-full border bg-panel font-medium text-xs"
          >
            {initialOf(current.email)}
          </span>
          <span className="min-w-0 text-xs max-md:sr-only">
            <span className="sr-only">Account: </span>
            <span className="block truncate font-medium">{current.email}</span>
            <span className="block text-muted capitalize">{current.role}</span>
          </span>
        </MenuTrigger>
        <MenuContent align="start">
          <MenuLabel>{current.email}</MenuLabel>
          <MenuItem onSelect={() => startTransition(signOut)}>
            <LogOut />
            Sign out
          </MenuItem>
        </MenuContent>
      </Menu>
    </header>
  );
}

function Count({ waiting }: { waiting: number }): ReactNode {
  if (!waiting) return null;
  return (
    <span className="rounded-full bg-accent px-1.5 text-on-accent text-xs tabular-nums leading-5 max-md:-ml-1 md:ml-auto">
      <span className="sr-only">(</span>
      {waiting > 99 ? "99+" : waiting}
      <span className="sr-only"> waiting)</span>
    </span>
  );
}
