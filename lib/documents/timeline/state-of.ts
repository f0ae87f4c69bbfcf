import { type DatedEdition, holdsDay, type Period } from "./lay-out-timeline";

export type EditionState =
  "current" | "future" | "past" | "corrected" | "replaced" | "draft" | "withdrawn" | "failed" | "unread";

/** Where an edition stands today. `periods` are those of `all`, its document's editions. */
export function stateOf(edition: DatedEdition, all: DatedEdition[], periods: Period[], today: string): EditionState {
  if (edition.status === "failed") return "failed";
  if (edition.publication !== "published") return edition.publication;
  if (edition.status !== "ready") return "unread";
  const own = periods.find(({ editionId }) => editionId === edition.id);
  if (own) return holdsDay(own, today) ? "current" : (own.from ?? today) > today ? "future" : "past";
  const isCorrected = all.some(
    ({ corrects, publication, status }) => corrects === edition.id && publication === "published" && status === "ready",
  );
  return isCorrected ? "corrected" : "replaced";
}
