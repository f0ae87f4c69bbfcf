import Form from "next/form";
import type { ReactNode } from "react";
import { LinkTabs } from "@/components/admin/shell/link-tabs";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import type { Days } from "@/lib/insights/usage/period";

/** `preset` is null for a custom date range. */
type PeriodPickerProps = Days & { path: string; presets: readonly string[]; preset: string | null; today: string };

export function PeriodPicker({ path, presets, preset, from, to, today }: PeriodPickerProps): ReactNode {
  return (
    <div className="mb-4 flex flex-wrap items-center justify-between gap-3">
      <LinkTabs
        label="Period"
        className=""
        tabs={presets.map((days) => ({
          href: `${path}?last=${days}`,
          label: `${days} days`,
          current: days === preset,
        }))}
      />
      <Form
        key={from + to}
        action={path}
        prefetch={false}
        className="grid grid-cols-2 items-center gap-2 max-sm:w-full sm:flex"
      >
        <Input type="date" name="from" aria-label="First day" required max={today} defaultValue={from} />
        <Input type="date" name="to" aria-label="Last day" required max={today} defaultValue={to} />
        <Button type="submit" className="col-span-2">
          Show this period
        </Button>
      </Form>
    </div>
  );
}
