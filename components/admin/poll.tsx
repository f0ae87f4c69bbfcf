"use client";

import { useRouter } from "next/navigation";
import { useEffect, useTransition } from "react";

/** When a refresh fails, Next loads the whole page anew, and what was typed in it is lost. So the server is asked first. */
function isServing(): Promise<boolean> {
  return fetch("/api/health").then(
    ({ ok }) => ok,
    () => false,
  );
}

/** Refreshes the page for as long as it is on it, one request at a time, and rests while the tab is hidden. */
export function Poll({ seconds = 1 }: { seconds?: number }): null {
  const router = useRouter();
  const [refreshing, startTransition] = useTransition();
  useEffect(() => {
    if (refreshing) return;
    let wanted = true;
    let timer = setTimeout(tick, seconds * 1000);
    async function tick(): Promise<void> {
      const due = !document.hidden && (await isServing());
      if (!wanted) return;
      if (due) startTransition(() => router.refresh());
      timer = setTimeout(tick, seconds * 1000);
    }
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [refreshing, router, seconds]);
  return null;
}
