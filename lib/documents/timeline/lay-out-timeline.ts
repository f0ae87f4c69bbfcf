import { addDays } from "@/lib/base/add-days";
import type { Edition } from "@/lib/documents/document";

export type DatedEdition = Pick<
  Edition,
  "id" | "number" | "effectiveFrom" | "effectiveTo" | "corrects" | "publication" | "status"
>;

/** Both days are included, and null is without limit. */
export type Days = { from: string | null; to: string | null };

/** Days on which one edition answers by the calendar, or none does. `failedId` is the edition that should have. */
export type Period = Days & { editionId: string | null; failedId?: string };

const [FIRST_DAY, LAST_DAY] = ["0001-01-01", "9999-12-31"];

export function holdsDay({ from, to }: Days, day: string): boolean {
  return (from ?? day) <= day && day <= (to ?? day);
}

/** Whether a further edition needs a first day. */
export function hasDates(editions: Pick<Edition, "effectiveFrom" | "effectiveTo" | "publication">[]): boolean {
  return editions.some((each) => each.publication === "published" && (each.effectiveFrom ?? each.effectiveTo));
}

/** The order in which editions take over from each other. */
export function byPrecedence(a: DatedEdition, b: DatedEdition): number {
  const [one, other] = [a.effectiveFrom ?? "", b.effectiveFrom ?? ""];
  if (one !== other) return one < other ? -1 : 1;
  return Number(a.status === "ready") - Number(b.status === "ready") || a.number - b.number;
}

/** What `applicableWording` gives for every day at once: periods in order, which leave no day out. */
export function layOutTimeline(editions: DatedEdition[]): Period[] {
  const ranked = editions.filter(takesATurn).sort(byPrecedence);
  const winners = ranked.filter((each, at) => ranked[at + 1]?.effectiveFrom !== each.effectiveFrom);
  const endBefore = (next: DatedEdition | undefined): string | null =>
    next?.effectiveFrom ? addDays(next.effectiveFrom, -1) : null;
  const periods = winners.flatMap(({ id, status, effectiveFrom: from, effectiveTo }, at): Period[] => {
    const to = endBefore(winners[at + 1]);
    if (status === "failed") return [{ from, to, editionId: null, failedId: id }];
    if (!effectiveTo || effectiveTo >= (to ?? LAST_DAY)) return [{ from, to, editionId: id }];
    if (from && effectiveTo < from) return [{ from, to, editionId: null }];
    return [
      { from, to: effectiveTo, editionId: id },
      { from: addDays(effectiveTo, 1), to, editionId: null },
    ];
  });
  if (periods[0]?.from !== null) periods.unshift({ from: null, to: endBefore(winners[0]), editionId: null });
  return periods.filter(({ to }) => (to ?? FIRST_DAY) >= FIRST_DAY);
}

function takesATurn({ publication, status, effectiveFrom, corrects }: DatedEdition): boolean {
  const isDueAndFailed = status === "failed" && effectiveFrom !== null && corrects === null;
  return publication === "published" && (status === "ready" || isDueAndFailed);
}
