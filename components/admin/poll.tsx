"use client";

import { useRouter } from "next/navigation";
import { useEffect, useTransition } from "react";

/** Refreshes the page for as long as it is on it, one request at a time, and rests while the tab is hidden or offline. */
export function Poll({ seconds = 1 }: { seconds?: number }): null {
  const router = useRouter();
  const [refreshing, startTransition] = useTransition();
  useEffect(() => {
    if (refreshing) return;
    const timer = setInterval(() => {
      if (!document.hidden && navigator.onLine) startTransition(() => router.refresh());
    }, seconds * 1000);
    return () => clearInterval(timer);
  }, [refreshing, router, seconds]);
  return null;
}
