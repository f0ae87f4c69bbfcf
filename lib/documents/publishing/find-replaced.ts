import { byPrecedence, type DatedEdition } from "@/lib/documents/timeline/lay-out-timeline";

/** The edition that a published one takes over from, even if that had run out by then. */
export function findReplaced<Dated extends DatedEdition>(all: Dated[], edition: DatedEdition): Dated | undefined {
  const own: DatedEdition = { ...edition, status: "ready" };
  return all
    .filter(({ id, publication, status }) => id !== edition.id && publication === "published" && status === "ready")
    .sort(byPrecedence)
    .findLast((each) => byPrecedence(each, own) < 0);
}
