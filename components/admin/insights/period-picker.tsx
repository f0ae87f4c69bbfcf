import clsx from "clsx";
import Form from "next/form";
import Link from "next/link";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import type { Days } from "@/lib/insights/usage/period";

/** `preset` is null for dates of one's own. */
type PeriodPickerProps = Days & { path: string; presets: readonly string[]; preset: string | null; today: string };

export function PeriodPicker({ path, presets, preset, from, to, today }: PeriodPickerProps): ReactNode {
  return (
    <div className="mb-4 flex flex-wrap items-center justify-between gap-3">
      <nav aria-label="Period" className="flex gap-0.5 rounded-lg bg-subtle p-0.5 max-sm:w-full">
        {presets.map((days) => (
          <Link
            key={days}
            href={`${path}?last=${days}`}
            prefetch={false}
            aria-current={days === preset ? "page" : undefined}
            className={clsx(
              "flex h-8 pointer-coarse:h-10 flex-1 items-center justify-center whitespace-nowrap rounded-md border px-2 font-medium sm:px-3",
              days === preset ? "bg-panel" : "border-transparent text-muted hover:text-ink",
            )}
          >
            {days} days
          </Link>
        ))}
      </nav>
      <Form
        key={from + to}
        action={path}
        prefetch={false}
        className="grid grid-cols-2 items-center gap-2 max-sm:w-full sm:flex"
      >
        <Input type="date" name="from" aria-label="First day" required max={today} defaultValue={from} />
        <Input type="date" name="to" aria-label="Last day" required max={today} defaultValue={to} />
        <Button type="submit" className="col-span-2">
          Show these days
        </Button>
      </Form>
    </div>
  );
}
