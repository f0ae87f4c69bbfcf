"use client";

import type { ReactNode } from "react";
import type { Outcome } from "@/components/admin/outcome";
import { useAction } from "@/components/admin/use-action";
import { useHydrated } from "@/components/admin/use-hydrated";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";

/** For a row that wraps: the result takes a line of its own. */
export function SendTestButton({ host, send }: { host: string; send: () => Promise<Outcome> }): ReactNode {
  const { run, pending, outcome } = useAction();
  return (
    <>
      <Button
        size="sm"
        aria-label={`Send a test to ${host}`}
        busy={pending}
        disabled={!useHydrated()}
        onClick={() => run(() => send())}
      >
        Send a test
      </Button>
      {outcome && (
        <Notice tone={outcome.ok ? "success" : "danger"} className="order-last w-full">
          {outcome.ok ? "The test arrived." : outcome.error}
        </Notice>
      )}
    </>
  );
}
