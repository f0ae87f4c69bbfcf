import type { Quote } from "@/lib/answers/draft";
import { splitSentences } from "@/lib/clauses/split-sentences";
import type { Span } from "@/lib/formats/block";
import type { Excerpt, Passage } from "@/lib/search/passage";

/** A sentence or a row up to this length is quoted whole, even where the passage holds only a part of it. */
const LONGEST_WHOLE = 700;

/** What can be quoted from a passage, in reading order: its sentences and its rows. */
export function splitPassage(passage: Passage): Quote[] {
  const quotes = passage.excerpts.flatMap((excerpt) =>
    spansOf(excerpt).map((span) => ({ ...span, passage, clause: excerpt.clause })),
  );
  // A passage of bare headings has nothing else to show.
  return quotes.length ? quotes : passage.excerpts.map((excerpt) => ({ ...excerpt, passage }));
}

/** The sentences of a clause's body that lie in or near a stretch of it. */
export function sentencesAround({ clause, start, end }: Excerpt): Span[] {
  const from = Math.max(clause.bodyStart, start - LONGEST_WHOLE);
  const to = end + LONGEST_WHOLE;
  const spans = splitSentences(clause.text.slice(from, to)).map((span) => ({
    start: from + span.start,
    end: from + span.end,
  }));
  // A neighbour at the window's edge may be half a sentence.
  const first = from > clause.bodyStart && (spans[0]?.end ?? 0) <= start ? 1 : 0;
  const last = to < clause.text.length && (spans.at(-1)?.start ?? 0) >= end ? -1 : undefined;
  return spans.slice(first, last);
}

function spansOf(excerpt: Excerpt): Span[] {
  const { clause, start, end } = excerpt;
  const wholes = clause.kind === "row" ? [{ start: 0, end: clause.text.length }] : sentencesAround(excerpt);
  return wholes
    .filter((span) => span.start < end && start < span.end)
    .map((span) =>
      span.end - span.start > LONGEST_WHOLE
        ? { start: Math.max(span.start, start), end: Math.min(span.end, end) }
        : span,
    )
    .filter((span) => /[\p{L}\p{N}]/u.test(clause.text.slice(span.start, span.end)));
}
