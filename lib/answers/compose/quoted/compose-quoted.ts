import { cautionOptional } from "@/lib/answers/compose/caution-optional";
import type { Composition } from "@/lib/answers/compose/composition";
import { findDisagreement } from "@/lib/answers/compose/find-disagreement";
import { sayCurated } from "@/lib/answers/compose/say-curated";
import { ownSentence, type Quote } from "@/lib/answers/draft";
import type { Evidence } from "@/lib/answers/gather/gather";
import type { OwnWords } from "@/lib/answers/own-words";
import { quoteAnswer } from "./quote-answer";
import { quoteTheRest } from "./quote-the-rest";

/** An answer in the documents' own words: any curated answer, the chosen places, and what is linked to them. */
export function composeQuoted(places: Quote[][], evidence: Evidence, words: OwnWords): Composition {
  const curated = sayCurated(evidence.passages);
  const sides = curated.length ? null : findDisagreement(places[0] ?? [], evidence);
  const lead = [
    ...(sides ? [ownSentence(words.disagree, "disagree")] : []),
    ...curated,
    ...quoteAnswer(places, evidence, sides),
  ];
  const said = lead.flatMap(({ quotes }) => quotes);
  return {
    outcome: "answered",
    mode: "quoted",
    drafts: [...lead, ...quoteTheRest(evidence.question, said, evidence)].flatMap(
      cautionOptional(evidence, words.optional),
    ),
    replies: [],
    evidence,
    findings: sides ? { disagreement: [sides[0].clause.id, sides[1].clause.id] } : {},
  };
}
