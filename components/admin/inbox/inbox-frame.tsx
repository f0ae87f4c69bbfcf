"use client";

import clsx from "clsx";
import { Volume2, VolumeX } from "lucide-react";
import Link from "next/link";
import { useSelectedLayoutSegment } from "next/navigation";
import { Switch } from "radix-ui";
import { type ReactNode, useId, useState } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { InboxGroupName, InboxPage } from "@/lib/conversations/inbox/list-inbox";
import { callInbox } from "./call-inbox";
import { chime, MUTED } from "./chime";
import { InboxGroup } from "./inbox-group";
import { usePulse } from "./inbox-pulse";
import { useRepeat } from "./use-repeat";
import { readPreference, useSwitch } from "./use-switch";

const VIEWS = {
  Open: ["waiting", "mine", "others"],
  Mine: ["mine"],
  Assistant: ["assistant"],
  Closed: ["closed"],
} as const satisfies Record<string, InboxGroupName[]>;

type InboxFrameProps = {
  slug: string;
  /** The server-rendered first page of each group in the initial view. */
  first: Partial<Record<InboxGroupName, InboxPage>>;
  /** The control with which the member sets their display name. */
  naming: ReactNode;
  children: ReactNode;
};

/** The inbox's layout: the list beside the open conversation. A narrow screen shows only one of the two. */
export function InboxFrame({ slug, first, naming, children }: InboxFrameProps): ReactNode {
  const openId = useSelectedLayoutSegment();
  const [view, setView] = useState<readonly InboxGroupName[]>(VIEWS.Open);
  const { fault } = usePulse();
  return (
    <div data-fills={openId ? "phone" : "panel"} className="flex min-h-0 flex-1 flex-col">
      {openId && <h1 className="sr-only lg:hidden">Inbox</h1>}
      {fault && (
        <Notice tone="warning" className="m-2">
          {fault.code === "unauthorized" ? (
            <>
              You have been signed out.{" "}
              <Link href={`/sign-in?next=/admin/${slug}/inbox/${openId ?? ""}`} className="underline">
                Sign in
              </Link>
            </>
          ) : (
            `The inbox is not up to date. ${fault.error}`
          )}
        </Notice>
      )}
      <div className="flex min-h-0 flex-1">
        <section
          aria-labelledby="inbox-title"
          className={clsx("flex w-full shrink-0 flex-col lg:w-72 lg:border-r 2xl:w-80", openId && "max-lg:hidden")}
        >
          <div className="flex h-14 shrink-0 items-center gap-1 pr-2 pl-4">
            <h1 id="inbox-title" className="mr-auto font-semibold text-lg">
              Inbox
            </h1>
            <InboxSwitches slug={slug} />
          </div>
          <fieldset aria-label="Show" className="flex gap-4 border-b px-4">
            {Object.entries(VIEWS).map(([label, groups]) => (
              <button
                key={label}
                type="button"
                aria-pressed={groups === view}
                onClick={() => setView(groups)}
                className="-mb-px h-9 pointer-coarse:h-11 border-transparent border-b-2 font-medium text-muted hover:text-ink aria-pressed:border-ink aria-pressed:text-ink"
              >
                {label}
              </button>
            ))}
          </fieldset>
          <div className="relative min-h-0 flex-1 overflow-y-auto">
            {view.map((group) => (
              <InboxGroup key={group} slug={slug} group={group} first={first[group]} openId={openId} />
            ))}
          </div>
          {naming}
        </section>
        <div className={clsx("flex min-w-0 flex-1 flex-col", !openId && "max-lg:hidden")}>{children}</div>
      </div>
    </div>
  );
}

const RENEW_MS = 20_000;

/** The Available and mute switches. While mounted, this also sends the member's presence heartbeat. */
function InboxSwitches({ slug }: { slug: string }): ReactNode {
  const awayKey = `fineprint-inbox-away:${slug}`;
  const [isAway, setAway] = useSwitch(awayKey);
  const [isMuted, setMuted] = useSwitch(MUTED);
  const id = useId();
  const renew = useRepeat(async () => {
    // Read from storage, because `isAway` is false until the page is hydrated.
    await callInbox(slug, "/presence", { isPresent: readPreference(awayKey) !== "true" });
    return RENEW_MS;
  });

  function switchAvailable(isAvailable: boolean): void {
    setAway(!isAvailable);
    renew();
  }

  function switchSound(): void {
    setMuted(!isMuted);
    if (isMuted) chime();
  }

  return (
    <>
      <label htmlFor={id} className={`cursor-pointer px-1 ${isAway ? "text-muted" : "font-medium text-success"}`}>
        Available
      </label>
      <Switch.Root
        id={id}
        checked={!isAway}
        onCheckedChange={switchAvailable}
        title="While this is on and the inbox is open, customers are told that someone is here."
        className="h-6 w-10 shrink-0 rounded-full bg-muted/70 p-0.5 aria-checked:bg-success forced-colors:outline"
      >
        <Switch.Thumb className="block size-5 rounded-full bg-panel data-[state=checked]:translate-x-4 motion-safe:transition-transform forced-colors:border" />
      </Switch.Root>
      <Button variant="ghost" size="icon" aria-label="Mute" title="Mute" aria-pressed={isMuted} onClick={switchSound}>
        {isMuted ? <VolumeX /> : <Volume2 />}
      </Button>
    </>
  );
}
