import { isSameList } from "@/lib/base/is-same-list";
import type { RowResult } from "@/lib/formats/sheets/import-report";
import { describeGroups, MOST_HOLDINGS } from "@/lib/workspaces/customers";
import { describeHolding, type HoldingTerms, isSameHolding } from "@/lib/workspaces/holdings/holding";
import { tooManyHoldings } from "@/lib/workspaces/holdings/manage-holdings";
import { failedRow, refuseRow } from "./read-cells";
import type { CustomerRow } from "./read-customer-row";

export type StoredCustomer = { name: string | null; groups: string[]; holdings: HoldingTerms[] };

export type CustomerPlan = {
  id: string;
  isNew: boolean;
  /** The customer once the rows are applied. */
  after: StoredCustomer;
  /** The holdings to add, or whose last day changes. */
  holdings: HoldingTerms[];
  results: (RowResult & { holding?: HoldingTerms })[];
};

/** Works out what one customer's rows do, and writes nothing. `hasEnds` is whether the file has a column for last days. */
export function planCustomer(
  id: string,
  rows: CustomerRow[],
  stored: StoredCustomer | undefined,
  hasEnds: boolean,
): CustomerPlan {
  const after = { name: null, groups: [], ...stored, holdings: [...(stored?.holdings ?? [])] };
  const plan: CustomerPlan = { id, isNew: !stored, after, holdings: [], results: [] };
  const accepted: CustomerRow[] = [];
  for (const given of rows) {
    try {
      refuseContradiction(given, accepted);
      const isFirst = plan.isNew && !accepted.length;
      const { added, changed } = applyRow(plan, given, hasEnds);
      const result = isFirst || added.length ? "added" : changed.length ? "changed" : "unchanged";
      const detail = `${isFirst ? "New customer" : "Customer"} ${[id, ...changed, ...added].join("; ")}`;
      plan.results.push({ row: given.row, result, detail, holding: given.holding });
      // Only a row that says something new can be contradicted, which bounds the work for a file of repeats.
      if (!accepted.some((earlier) => saysAllOf(earlier, given))) accepted.push(given);
    } catch (error) {
      plan.results.push(failedRow(given.row, error));
    }
  }
  return plan;
}

function saysAllOf(earlier: CustomerRow, { name, groups, holding }: CustomerRow): boolean {
  return (
    (name === undefined || earlier.name !== undefined) &&
    (!groups || earlier.groups !== undefined) &&
    (!holding || (earlier.holding !== undefined && isSameHolding(earlier.holding, holding)))
  );
}

/** Were the later row to win, a second run would change the customer twice over and report changes for ever. */
function refuseContradiction({ name, groups, holding }: CustomerRow, accepted: CustomerRow[]): void {
  for (const earlier of accepted) {
    const refuse = (what: string): never => refuseRow(`Line ${earlier.row.line} gives this ${what}.`);
    if (name !== undefined && earlier.name !== undefined && name !== earlier.name) refuse("customer another name");
    if (groups && earlier.groups && !isSameList(groups, earlier.groups)) {
      refuse("customer other groups. Put them all in one cell, with semicolons between");
    }
    if (
      holding &&
      earlier.holding &&
      isSameHolding(holding, earlier.holding) &&
      holding.endsOn !== earlier.holding.endsOn
    ) {
      refuse("holding another last day");
    }
  }
}

/** It refuses before it changes anything, so that a row is taken whole or not at all. */
function applyRow(
  plan: CustomerPlan,
  { name, groups, holding }: CustomerRow,
  hasEnds: boolean,
): Record<"added" | "changed", string[]> {
  const { after } = plan;
  const [added, changed]: [string[], string[]] = [[], []];
  const held = holding && after.holdings.find((each) => isSameHolding(each, holding));
  if (holding && !held && after.holdings.length >= MOST_HOLDINGS) throw tooManyHoldings();
  const was = (before: string | null): string => (plan.isNew ? "" : ` (was ${before || "none"})`);
  if (name !== undefined && name !== after.name) {
    changed.push(`name: ${name ?? "none"}${was(after.name)}`);
    after.name = name;
  }
  if (groups && !isSameList(groups, after.groups)) {
    changed.push(`${describeGroups(groups)}${was(after.groups.join(", "))}`);
    after.groups = groups;
  }
  if (holding && !held) {
    added.push(`new holding: ${describeHolding(holding)}`);
    after.holdings.push(holding);
    plan.holdings.push(holding);
  } else if (holding && held && hasEnds && held.endsOn !== holding.endsOn) {
    changed.push(`holding: ${describeHolding(holding)} (its last day was ${held.endsOn ?? "open"})`);
    after.holdings = after.holdings.map((each) => (isSameHolding(each, holding) ? holding : each));
    plan.holdings.push(holding);
  }
  return { added, changed };
}
