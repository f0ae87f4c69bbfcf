import clsx from "clsx";
import { Progress as Radix } from "radix-ui";
import type { ReactNode } from "react";

type ProgressProps = {
  label: string;
  /** From 0 to 1, or null while it is unknown. */
  value: number | null;
  className?: string;
};

export function Progress({ label, value, className }: ProgressProps): ReactNode {
  const percent = value === null ? null : Math.round(Math.min(1, Math.max(0, value)) * 100);
  return (
    <Radix.Root
      aria-label={label}
      value={percent}
      className={clsx("h-1.5 overflow-hidden rounded-full bg-hover", className)}
    >
      <Radix.Indicator
        className={clsx(
          "h-full rounded-full bg-accent",
          percent === null ? "w-1/3 animate-sweep motion-reduce:hidden" : "transition-[width]",
        )}
        style={percent === null ? undefined : { width: `${percent}%` }}
      />
    </Radix.Root>
  );
}
