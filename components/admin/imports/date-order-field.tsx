import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";

export function DateOrderField(): ReactNode {
  return (
    <Field label="Dates such as 03/04/2025" hint="2025-04-03 and 3 Apr 2025 are always read.">
      <Select name="dateOrder" className="max-w-72">
        <option value="">Refuse those that are in doubt</option>
        <option value="day-first">Day first: 3 April</option>
        <option value="month-first">Month first: March 4</option>
      </Select>
    </Field>
  );
}
