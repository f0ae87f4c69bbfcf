import type { StoredReply, StoredSentence } from "@/db/schema/answers";

export type Outcome = "answered" | "not_found" | "clarify";

/** Quoted answers are the documents' own words. Written ones are a generator's, checked against those words. */
export type Mode = "quoted" | "written";

/** The exact words of one clause that carry a sentence. */
export type Citation = {
  documentId: string;
  editionId: string;
  clauseId: string;
  title: string;
  edition: { number: number; effectiveFrom: string | null; effectiveTo: string | null };
  label: string;
  path: string[];
  /** The physical page on which the quote begins. */
  page: number | null;
  /** The clause's own text from `start` to `end`. */
  quote: string;
  start: number;
  end: number;
  /** Opens the document with these words highlighted. */
  url: string;
  /** The live page, for a document from a help centre. */
  sourceUrl: string | null;
};

/** db/schema/answers.ts explains the fields, since a sentence is stored as it is sent. */
export type Sentence = Omit<StoredSentence, "documentIds">;

/** A button under an answer. Pressing it asks `question`, for the product or the day that it names. */
export type Reply = StoredReply;

export type Answer = {
  id: string;
  outcome: Outcome;
  mode: Mode;
  /** The sentences as plain text. */
  text: string;
  sentences: Sentence[];
  citations: Citation[];
  /** The choices of a `clarify`, or the nearest topics of a `not_found`. */
  replies: Reply[];
};

/** What is under way while the reader waits. */
export type Stage = "searching" | "reading" | "writing";

export type AnswerEvent =
  | { type: "stage"; stage: Stage }
  /** Comes before the first sentence that cites it. */
  | { type: "citation"; index: number; citation: Citation }
  | { type: "sentence"; sentence: Sentence }
  /** Takes back every sentence and citation so far: the generator broke off, and a quoted answer follows. */
  | { type: "restart" }
  /** Comes last, once the answer is saved. */
  | { type: "done"; answer: Answer };
