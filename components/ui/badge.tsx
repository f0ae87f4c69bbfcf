import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { type Tone, toneClasses } from "./tones";

type BadgeProps = { tone?: Tone; icon?: LucideIcon; className?: string; children: ReactNode };

export function Badge({ tone = "neutral", icon: Icon, className, children }: BadgeProps): ReactNode {
  return (
    <span
      className={clsx(
        "inline-flex h-6 min-w-0 max-w-full items-center gap-1 rounded-md px-2 font-medium text-xs",
        toneClasses[tone],
        className,
      )}
    >
      {Icon && <Icon className="size-3.5 shrink-0" />}
      <span className="truncate">{children}</span>
    </span>
  );
}
