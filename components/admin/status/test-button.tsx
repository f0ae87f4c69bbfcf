"use client";

import type { ReactNode } from "react";
import type { Outcome } from "@/components/admin/outcome";
import { useAction } from "@/components/admin/use-action";
import { useHydrated } from "@/components/admin/use-hydrated";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";

export function TestButton({ test, children }: { test: () => Promise<Outcome<string>>; children: string }): ReactNode {
  const { run, pending, outcome } = useAction<string>();
  return (
    <div className="mt-1 flex flex-col gap-2">
      <Button
        size="sm"
        className="self-start"
        busy={pending}
        disabled={!useHydrated()}
        onClick={() => run(() => test())}
      >
        {children}
      </Button>
      {outcome && (
        <Notice tone={outcome.ok ? "success" : "danger"}>{outcome.ok ? outcome.value : outcome.error}</Notice>
      )}
    </div>
  );
}
