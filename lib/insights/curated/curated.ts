import { AppError } from "@/lib/base/errors";

export const LIMITS = { question: 300, text: 3000, phrasings: 20, grounds: 20 };

/** A clause of another document, as the console shows it. `text` is cut short when it is very long. */
export type SourceClause = {
  id: string;
  documentId: string;
  editionId: string;
  title: string;
  label: string;
  text: string;
};

/** What has become of a clause that an answer rests on. "lapsed": no edition of its document is in force. */
export type Trouble = "changed" | "removed" | "retired" | "lapsed" | "deleted";

export type Ground = {
  clauseId: string;
  /** Null once it is deleted. */
  clause: SourceClause | null;
  trouble: Trouble | null;
  /** The clause that stands in its place in the edition in force, when that is another. */
  successor: SourceClause | null;
};

/** "replaced": what answers is not the typed text, after an upload or a roll-back in the library. */
export type CuratedState = "live" | "publishing" | "failed" | "replaced" | "retired";

export type ListedCurated = {
  id: string;
  question: string;
  text: string;
  audience: string[];
  products: string[];
  state: CuratedState;
  needsReview: boolean;
  /** Words in it read like an order to a model, and are held back until they are allowed in the to-do list. */
  isHeldBack: boolean;
  reviewedAt: string;
};

export type Curated = ListedCurated & { editionId: string; phrasings: string[]; grounds: Ground[] };

export function noSuchCurated(): AppError {
  return new AppError("not_found", "There is no such curated answer.");
}

/** What a ground is once an editor has looked at it: the wording now in force, or nothing when that is gone. */
export function standingClause({ clause, successor, trouble }: Ground): SourceClause | null {
  return trouble === null || trouble === "changed" ? (successor ?? clause) : null;
}
