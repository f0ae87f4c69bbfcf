import { splitSentences } from "@/lib/clauses/split-sentences";

/** "[2]", "[1, 3]", "[1-3]" or "【2】": how the generator points at its sources. */
export const MARKER = /[[【]\^?\s*\d{1,4}(?:\s*[,;，–-]\s*\d{1,4})*\s*[\]】]/g;

/** How much of the next sentence must be there, to tell a full stop from an abbreviation's. */
const LOOK_AHEAD = 12;

/**
 * Cuts a generator's stream into sentences, each with its markers and the space after it. It decides one character
 * at a time, so the cuts cannot depend on where tokens were split. When the stream throws, its last words are dropped.
 */
export async function* cutSentences(tokens: AsyncIterable<string> | Iterable<string>): AsyncGenerator<string> {
  let pending = "";
  for await (const token of tokens) {
    for (const unit of token.split("")) {
      pending += unit;
      const cut = firstCut(pending, LOOK_AHEAD);
      if (cut === null) continue;
      yield pending.slice(0, cut);
      pending = pending.slice(cut);
    }
  }
  while (pending.trim()) {
    const cut = firstCut(pending, 0) ?? pending.length;
    yield pending.slice(0, cut);
    pending = pending.slice(cut);
  }
}

/** Markers are blanked, so that one on either side of a full stop stays with the sentence before it. */
function firstCut(text: string, lookAhead: number): number | null {
  if (!/[.!?。！？؟।\n]/.test(text) || (lookAhead > 0 && /[[【][^\]】]{0,40}$/.test(text))) return null;
  const blanked = text.replace(MARKER, (marker) => " ".repeat(marker.length)).replace(/[*_`]/g, " ");
  const [, ...later] = splitSentences(blanked).filter(({ start, end }) =>
    /[\p{L}\p{N}]/u.test(blanked.slice(start, end)),
  );
  const next = later.find(({ start }) => !isInQuotation(blanked.slice(0, start)));
  if (!next || blanked.trimEnd().length - next.start < lookAhead) return null;
  // A bullet or an emphasis that opens the next sentence goes with it.
  return next.start - (/(?<=\s)[*_`][*_` ]*$/.exec(text.slice(0, next.start))?.[0].length ?? 0);
}

function isInQuotation(before: string): boolean {
  const line = before.slice(before.lastIndexOf("\n") + 1);
  // A mark straight after a digit can close a quotation, and otherwise stands for inches.
  return (line.match(/\d"|["“”„«»「」]/g) ?? []).reduce((isOpen, mark) => !isOpen && mark.length === 1, false);
}
