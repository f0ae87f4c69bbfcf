import { type DatedEdition, hasDates } from "@/lib/documents/timeline/lay-out-timeline";

/**
 * An edition as it would be if it were published now. Its first day is `day`, else its own, else today if the others
 * have dates. A correction has the days of the edition that it corrects. One that is published is given back as it is.
 */
export function asPublished<Dated extends DatedEdition>(
  all: DatedEdition[],
  edition: Dated,
  today: string,
  day?: string,
): Dated {
  if (edition.publication === "published") return edition;
  const needsDay = edition.publication === "draft" && hasDates(all);
  const { effectiveFrom, effectiveTo } = edition.corrects
    ? (all.find(({ id }) => id === edition.corrects) ?? edition)
    : { ...edition, effectiveFrom: day ?? edition.effectiveFrom ?? (needsDay ? today : null) };
  // The higher number wins a tie, so it goes behind any edition that was published for the same day while it waited.
  const isOutranked = all.some(
    (each) => each.publication === "published" && each.effectiveFrom === effectiveFrom && each.number > edition.number,
  );
  const number = isOutranked ? all.reduce((highest, each) => Math.max(highest, each.number), 0) + 1 : edition.number;
  return { ...edition, effectiveFrom, effectiveTo, number, publication: "published" };
}
