"use client";

import clsx from "clsx";
import { DropdownMenu as Radix } from "radix-ui";
import type { ComponentProps, ReactNode } from "react";

export const MenuTrigger = Radix.Trigger;

/** Not modal, so that the page behind it stays readable to a screen reader. */
export function Menu(props: ComponentProps<typeof Radix.Root>): ReactNode {
  return <Radix.Root modal={false} {...props} />;
}

export function MenuContent({ className, ...props }: ComponentProps<typeof Radix.Content>): ReactNode {
  return (
    <Radix.Portal>
      <Radix.Content
        sideOffset={6}
        collisionPadding={12}
        className={clsx(
          "z-50 max-h-(--radix-dropdown-menu-content-available-height) min-w-52 max-w-[min(20rem,calc(100vw-1.5rem))] animate-appear overflow-y-auto rounded-xl border bg-raised p-1 shadow-float outline-none",
          className,
        )}
        {...props}
      />
    </Radix.Portal>
  );
}

export function MenuItem({ className, ...props }: ComponentProps<typeof Radix.Item>): ReactNode {
  return (
    <Radix.Item
      className={clsx(
        "flex h-9 pointer-coarse:h-11 cursor-pointer items-center gap-2 rounded-lg px-2.5 outline-none data-highlighted:bg-hover [&_svg]:size-4 [&_svg]:shrink-0",
        className,
      )}
      {...props}
    />
  );
}

export function MenuLabel({ children }: { children: ReactNode }): ReactNode {
  return <Radix.Label className="truncate px-2.5 py-1.5 text-muted text-xs">{children}</Radix.Label>;
}

export function MenuSeparator(): ReactNode {
  return <Radix.Separator className="-mx-1 my-1 h-px bg-line" />;
}
