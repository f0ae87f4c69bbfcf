"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, startTransition, useOptimistic } from "react";
import { useHydrated } from "@/components/admin/use-hydrated";
import { Choice } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import { OUTCOMES } from "./wording";

type Filter = { outcome?: string; withheld: boolean };

export function AnswerFilter(applied: Filter): ReactNode {
  const router = useRouter();
  const [filter, setFilter] = useOptimistic(applied);

  function change(changes: Partial<Filter>): void {
    const { outcome, withheld } = { ...filter, ...changes };
    startTransition(() => {
      setFilter({ outcome, withheld });
      router.push(`?${new URLSearchParams({ ...(outcome && { outcome }), ...(withheld && { withheld: "true" }) })}`);
    });
  }

  return (
    <fieldset disabled={!useHydrated()} aria-label="Filter" className="flex flex-wrap items-center gap-x-4 gap-y-3">
      <Select
        aria-label="Outcome"
        className="w-52"
        value={filter.outcome ?? ""}
        onChange={({ target }) => change({ outcome: target.value })}
      >
        <option value="">Every outcome</option>
        {Object.entries(OUTCOMES).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </Select>
      <Choice
        label="Had a sentence withheld"
        checked={filter.withheld}
        onChange={({ target }) => change({ withheld: target.checked })}
      />
    </fieldset>
  );
}
