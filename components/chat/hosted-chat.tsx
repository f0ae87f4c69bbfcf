"use client";

import { type ReactNode, useEffect, useState } from "react";
import type { ChatFront } from "@/lib/workspaces/branding/branding";
import { Chat, type Presence } from "./chat";
import { type HostedShelves, hostedShelves } from "./hosted-shelves";
import type { SampleCustomer } from "./persona-picker";
import { CUSTOMER, recall, remember } from "./remembered";
import { requestSession } from "./start-session";
import { useVisibleArea } from "./use-visible-area";

/** The chat as a page of its own. A customer arrives by a form POST, which has left their token in this tab. */
export function HostedChat({ front, customers }: { front: ChatFront; customers: SampleCustomer[] }): ReactNode {
  const [presence, setPresence] = useState<Presence>();
  const [signOuts, setSignOuts] = useState(0);
  const { slug } = front;
  useVisibleArea();
  useEffect(() => void findPresence(slug, hostedShelves(slug)).then(setPresence), [slug]);

  function signOut(): void {
    const shelves = hostedShelves(slug);
    for (const shelf of Object.values(shelves)) shelf.write(null);
    setPresence({ shelf: shelves.browser });
    setSignOuts(signOuts + 1);
  }

  return (
    <Chat
      key={`${signOuts} ${presence?.customer?.token}`}
      front={front}
      customers={customers}
      presence={presence}
      onSignOut={signOut}
    />
  );
}

async function findPresence(slug: string, { browser, tab, posted }: HostedShelves): Promise<Presence> {
  const identityToken = posted.read();
  if (identityToken !== null) {
    // Whoever was here before is gone, even if the new token is refused.
    tab.write(null);
    const session = await requestSession({ workspace: slug, identityToken }).catch(() => undefined);
    posted.write(null);
    if (!session) return { shelf: browser, identityFailed: true };
    remember(tab, CUSTOMER, { session });
  }
  const customer = recall(tab).seats[CUSTOMER]?.session;
  return customer ? { shelf: tab, customer } : { shelf: browser };
}
