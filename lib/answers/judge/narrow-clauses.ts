import { keyTerms, sharedTerms } from "@/lib/answers/key-terms";
import { splitSentences } from "@/lib/clauses/split-sentences";

type Piece = { text: string; shared: string[]; leadIn: Piece | null };

/**
 * The sentences of English clauses that bear most on `topic`, in their order and each with its lead-in, in about
 * `length` characters. A small model's time grows with what it reads, and its accuracy falls.
 */
export function narrowClauses(clauses: string, topic: string, length: number): string {
  if (clauses.length <= length) return clauses;
  const wanted = keyTerms(topic, "en");
  const pieces: Piece[] = [];
  let leadIn: Piece | null = null;
  for (const { start, end } of splitSentences(clauses)) {
    const text = clauses.slice(start, end).slice(0, length);
    const piece: Piece = { text, shared: sharedTerms(wanted, keyTerms(text, "en")), leadIn };
    pieces.push(piece);
    if (/:$|\bnot cover(?:ed)?(?: for)?\??$/i.test(text)) leadIn = piece;
    else if (/^\s*\n\s*\n/.test(clauses.slice(end, end + 4)) || /^\p{Lu}.*\.$/u.test(text)) leadIn = null;
  }

  const kept = new Set<Piece>();
  const covered = new Set<string>();
  // A word that is not yet accounted for is worth more than one more mention of another.
  const worthOf = ({ shared }: Piece): number => shared.reduce((sum, term) => sum + (covered.has(term) ? 0.3 : 1), 0);
  for (let room = length; ; ) {
    const withLeadIn = (piece: Piece): Piece[] => [piece.leadIn ?? [], piece].flat().filter((each) => !kept.has(each));
    const costOf = (piece: Piece): number => withLeadIn(piece).reduce((sum, { text }) => sum + text.length, 0);
    const fitting = pieces.filter((piece) => !kept.has(piece) && (!kept.size || costOf(piece) <= room));
    const [best] = fitting.sort((a, b) => worthOf(b) - worthOf(a));
    if (!best || (kept.size && !worthOf(best))) break;
    room -= costOf(best);
    for (const piece of withLeadIn(best)) kept.add(piece);
    for (const term of best.shared) covered.add(term);
  }
  return pieces.flatMap((piece) => (kept.has(piece) ? [piece.text] : [])).join("\n");
}
