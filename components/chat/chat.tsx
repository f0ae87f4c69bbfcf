"use client";

import clsx from "clsx";
import { CloudOff, SquarePen } from "lucide-react";
import { type ReactNode, useCallback, useMemo, useState } from "react";
import { flushSync } from "react-dom";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Skeleton } from "@/components/ui/skeleton";
import type { Storefront } from "@/lib/access/find-workspace";
import { ChatHeader } from "./chat-header";
import { Conversation } from "./conversation";
import { openChat, type Wish } from "./open-chat";
import { PersonaPicker, type SampleCustomer } from "./persona-picker";
import { explain } from "./request";
import { SourcePane } from "./source-pane";
import { type Source, SourcesContext } from "./sources";
import { useLoad } from "./use-load";
import { wording } from "./wording";

/** The whole chat, filling its window. `customers` is empty outside the sample workspace. */
export function Chat({ storefront, customers }: { storefront: Storefront; customers: SampleCustomer[] }): ReactNode {
  const { slug } = storefront;
  const [wish, setWish] = useState<Wish & { question?: string }>({});
  const [source, setSource] = useState<Source>();
  const {
    value: opened,
    error,
    reload,
  } = useLoad(
    useCallback(
      (signal) =>
        openChat(
          slug,
          customers.map(({ id }) => id),
          wish,
          signal,
        ),
      [slug, customers, wish],
    ),
  );
  const sources = useMemo(() => ({ shown: source?.citation, show: setSource }), [source]);
  const persona = wish.persona ?? opened?.persona;

  function change(next: typeof wish): void {
    setSource(undefined);
    setWish({ persona, ...next });
  }

  function closeSource(): void {
    // The chip can take the focus only once the chat is uncovered.
    flushSync(() => setSource(undefined));
    source?.chip?.focus();
  }

  return (
    <main className="relative flex h-dvh justify-center gap-2 overflow-hidden lg:p-2">
      <div
        className={clsx(
          "@container flex min-w-0 flex-[5] flex-col bg-panel lg:rounded-2xl lg:border",
          source && "max-lg:invisible",
        )}
      >
        <ChatHeader storefront={storefront}>
          <Button variant="ghost" size="sm" disabled={!opened} onClick={() => change({ renew: "conversation" })}>
            <SquarePen />
            <span className="@max-lg:sr-only">{wording.chat.newConversation}</span>
          </Button>
        </ChatHeader>
        {customers.length > 0 && (
          <PersonaPicker customers={customers} chosen={persona} onChoose={(chosen) => change({ persona: chosen })} />
        )}
        {opened ? (
          <SourcesContext value={sources}>
            <Conversation
              key={opened.conversationId}
              storefront={storefront}
              opened={opened}
              question={wish.question}
              takesFocus={wish.renew !== undefined}
              onRestart={(question) => change({ renew: "session", question })}
            />
          </SourcesContext>
        ) : error ? (
          <div role="alert" className="my-auto">
            <EmptyState
              icon={CloudOff}
              title={wording.chat.unavailable}
              action={<Button onClick={reload}>{wording.retry}</Button>}
            >
              {explain(error)}
            </EmptyState>
          </div>
        ) : (
          <Opening />
        )}
      </div>
      {source && opened && <SourcePane source={source} token={opened.session.token} onClose={closeSource} />}
    </main>
  );
}

function Opening(): ReactNode {
  return (
    <div
      role="status"
      aria-label={wording.loading}
      className="mx-auto flex w-full max-w-2xl flex-1 flex-col px-4 pb-8.5 sm:px-6"
    >
      <div className="my-auto space-y-3">
        <Skeleton className="h-7 w-48" />
        <Skeleton className="h-4 w-3/4" />
        <Skeleton className="h-4 w-1/3" />
      </div>
      <Skeleton className="h-12.5 rounded-2xl!" />
    </div>
  );
}
