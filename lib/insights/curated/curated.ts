import { AppError } from "@/lib/base/errors";
import type { GroundFault } from "@/lib/search/curated/grounds-in";

export const LIMITS = { question: 300, text: 3000, phrasings: 20, grounds: 20 };

/** A clause of another document, as the console shows it. `text` is cut short when it is very long. */
export type SupportingClause = {
  id: string;
  documentId: string;
  editionId: string;
  title: string;
  label: string;
  text: string;
};

/**
 * Why a curated answer needs review. "untitled" means that its question was a customer's words, and was erased with
 * that customer.
 */
export type ReviewReason = GroundFault | "untitled";

export type Ground = {
  clauseId: string;
  /** Null once the clause's document is deleted. */
  clause: SupportingClause | null;
  /** The edition in force of the clause's document. `trouble` says what has happened to the clause in that edition. */
  editionId: string | null;
  trouble: GroundFault | null;
  /** The matching clause in the edition in force, if that is not the clause itself. */
  successor: SupportingClause | null;
};

/** "replaced" means that an upload or a roll-back in the library has put another edition in place of the typed text. */
export type CuratedState = "live" | "publishing" | "failed" | "replaced" | "retired";

export type ListedCurated = {
  id: string;
  question: string;
  text: string;
  audience: string[];
  products: string[];
  state: CuratedState;
  needsReview: boolean;
  /** Whether its clauses are unchanged in the wording in force today. Null when it rests on no clause. */
  holdsToday: boolean | null;
  keptForEarlier: boolean;
  /** Whether its question was erased with a customer. */
  isUntitled: boolean;
  /**
   * Whether part of its text was flagged as a prompt injection. That part is kept out of answers until an editor allows
   * it.
   */
  isHeldBack: boolean;
  /** A newer answer to the same question, for the same audience and products. A customer gets only one of the two. */
  duplicateId: string | null;
  reviewedAt: string;
};

export type Curated = ListedCurated & {
  editionId: string;
  phrasings: string[];
  grounds: Ground[];
  /** Whether its question repeats what a customer asked. */
  isCustomersWords: boolean;
  version: string;
  /**
   * A version of the text and of its clauses in force. A review is refused if either has changed since the page was
   * opened.
   */
  reviewVersion: string;
};

export type EditableCurated = Pick<Curated, "question" | "phrasings" | "text" | "audience" | "products"> & {
  grounds: string[];
};

/** A document that an answer rests on, with each edition that is in force on some day, the latest first. */
export type ReachInDocument = {
  id: string;
  title: string;
  audience: string[];
  /**
   * Whether the document is for staff only and has no holders. Such a document supports the answer even for readers who
   * cannot open it.
   */
  isInternal: boolean;
  editions: {
    id: string;
    number: number;
    effectiveFrom: string | null;
    effectiveTo: string | null;
    isInForce: boolean;
    /** The number of holdings that are active today. */
    holdings: number;
    /** Whether the answer is given to readers of this edition, because its supporting clauses are unchanged there. */
    isGiven: boolean;
  }[];
};

/**
 * Which readers get a curated answer. `amendedBy` lists the documents that amend its clauses, apart from customers' own
 * documents.
 */
export type Reach = { documents: ReachInDocument[]; amendedBy: { id: string; title: string }[]; isNobody: boolean };

export function noSuchCurated(): AppError {
  return new AppError("not_found", "There is no such curated answer.");
}

export function editableOf(curated: Omit<Curated, "version" | "reviewVersion">): EditableCurated {
  const { question, phrasings, text, audience, products, grounds } = curated;
  return { question, phrasings, text, audience, products, grounds: grounds.map(({ clauseId }) => clauseId).sort() };
}
