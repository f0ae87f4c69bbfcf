import { refuseRow } from "./read-cells";
import { type DateOrder, readDay } from "./read-day";

export const FROM_COLUMN = {
  aliases: [
    "first day",
    "effective from",
    "effective date",
    "valid from",
    "start",
    "start date",
    "starts on",
    "from date",
  ],
};
export const TO_COLUMN = {
  aliases: [
    "last day",
    "effective to",
    "valid to",
    "valid until",
    "until",
    "end",
    "end date",
    "ends on",
    "to date",
    "expiry",
    "expiry date",
  ],
};

export function readPeriod(
  cells: Record<"from" | "to", string>,
  order: DateOrder,
): Record<"from" | "to", string | null> {
  const from = readDay("The first day", cells.from, order);
  const to = readDay("The last day", cells.to, order);
  if (from && to && to < from) refuseRow(`The last day, ${to}, is before the first day, ${from}.`);
  return { from, to };
}
