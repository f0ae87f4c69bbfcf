import type { ReactNode } from "react";
import type { Storefront } from "@/lib/access/find-workspace";
import { wording } from "./wording";

export function ChatHeader({ storefront, children }: { storefront: Storefront; children: ReactNode }): ReactNode {
  const { name, sample } = storefront;
  return (
    <div className="flex h-14 shrink-0 items-center gap-3 border-b ps-4 pe-2.5">
      <span
        aria-hidden
        className="grid size-8 shrink-0 place-items-center rounded-lg bg-accent font-semibold text-on-accent uppercase"
      >
        {[...name][0]}
      </span>
      <div className="min-w-0 flex-1">
        {/* It goes on naming the page while a document covers the chat. */}
        <h1 className="visible truncate font-semibold">{name}</h1>
        <p className="truncate text-muted text-xs">
          {wording.chat.assistant}
          {sample && ` · ${wording.sample.fictional}`}
        </p>
      </div>
      {children}
    </div>
  );
}
