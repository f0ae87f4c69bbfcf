import { and, desc, eq, lt } from "drizzle-orm";
import { holdings } from "@/db/schema/workspaces";
import { inWorkspace } from "@/db/workspace-transaction";
import type { Reader } from "@/lib/access/scopes";
import { readDates } from "@/lib/clauses/read-dates";

export type Period = { from: string; to: string };

/** Each costs a search. A customer can still name an earlier day. */
const MOST_PERIODS = 2;

/** The last periods of a customer's holdings that have ended, the latest first. None once a day has been given. */
export async function pastPeriods(reader: Reader): Promise<Period[]> {
  const { customerId, dated, today } = reader;
  if (dated || customerId === null) return [];
  const rows = await inWorkspace(reader, (tx) =>
    tx
      .selectDistinct({ from: holdings.startsOn, to: holdings.endsOn })
      .from(holdings)
      .where(and(eq(holdings.customerId, customerId), lt(holdings.endsOn, today)))
      .orderBy(desc(holdings.endsOn), desc(holdings.startsOn))
      .limit(MOST_PERIODS),
  );
  return rows.flatMap(({ from, to }) => (to ? [{ from, to }] : []));
}

/** The one whole date in a message, unless it could be read in two ways or lies ahead. */
export function dayNamedIn(message: string, today: string): string | null {
  const days = readDates(message)
    .flatMap(({ readings }) => readings)
    .map((reading) => reading.replace(/\b\d\b/g, "0$&"))
    .filter(
      (day) => !day.includes("*") && !Number.isNaN(Date.parse(day)) && new Date(day).toISOString().startsWith(day),
    );
  const [day, other] = new Set(days);
  return day && !other && day <= today ? day : null;
}
