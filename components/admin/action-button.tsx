"use client";

import type { ComponentProps, ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { Outcome } from "./outcome";
import { useAction } from "./use-action";
import { useHydrated } from "./use-hydrated";

type ActionButtonProps = ComponentProps<typeof Button> & { action: () => Promise<Outcome> };

/** In a row that wraps, a refusal takes a line of its own below the buttons. */
export function ActionButton({ action, ...props }: ActionButtonProps): ReactNode {
  const { run, pending, outcome } = useAction();
  return (
    <>
      <Button busy={pending} disabled={!useHydrated()} onClick={() => run(() => action())} {...props} />
      {outcome?.ok === false && (
        <Notice tone="danger" className="order-last w-full">
          {outcome.error}
        </Notice>
      )}
    </>
  );
}
