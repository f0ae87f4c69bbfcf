export type Claim = {
  text: string;
  /** The words of the clauses that it cites. A list's items stand on lines of their own, under their lead-in. */
  evidence: string;
  /** Their titles, headings and numbers, which a sentence may name, and which state no amount or period. */
  names?: string;
  /** What the customer wrote, which holds their own figures. */
  question?: string;
  /** A question back, or what was not found. It may hold any figure that was read, and no address. */
  isAside?: boolean;
};

export type Fault = "markup" | "link" | "quotation" | "figure" | "arithmetic" | "turned-round" | "bare-verdict";
