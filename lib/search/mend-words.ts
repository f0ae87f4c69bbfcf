import type { Lexicon } from "@/lib/models/load-lexicon";
import type { Depth } from "./fetch-postings";
import type { KeywordIndex } from "./keyword-index";
import { lookUp } from "./related-words";

const SHORTEST = 5;
const LONGEST = 30;
const MOST_WORDS = 4;
const SHORTEST_HALF = 4;
const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];

/**
 * For words that the reader's documents lack and the lexicon does not know, what was probably meant: the commonest
 * word of the documents one slip away, or the two that were run together.
 */
export async function mendWords(
  index: KeywordIndex,
  words: string[],
  lexicon: Lexicon | null,
  depth: Depth,
): Promise<Map<string, string[]>> {
  const frequency = (word: string): number => index.matches(word).frequency;
  const isSuspect = (word: string): boolean =>
    word.length >= SHORTEST &&
    word.length <= LONGEST &&
    /^\p{L}+$/u.test(word) &&
    !frequency(word) &&
    !lookUp(lexicon, word);
  const guesses = words
    .filter(isSuspect)
    .slice(0, MOST_WORDS)
    .map((word) => ({ word, slips: slipsOf(word), cuts: cutsOf(word) }));
  await index.read({ words: guesses.flatMap(({ slips, cuts }) => [...slips, ...cuts.flat()]) }, depth);

  const mended = new Map<string, string[]>();
  for (const { word, slips, cuts } of guesses) {
    // Several slips can have one stem, and a word that the lexicon knows is the likeliest spelling of it.
    const rank = (slip: string): number => frequency(slip) + (lexicon?.has(slip) ? 0.5 : 0);
    const [slip] = slips.filter(frequency).sort((a, b) => rank(b) - rank(a));
    const meant = slip ? [slip] : cuts.find((halves) => halves.every(frequency));
    if (meant) mended.set(word, meant);
  }
  return mended;
}

/** One letter swapped with the next, left out, added or mistyped. People seldom get the first one wrong. */
function slipsOf(word: string): string[] {
  const slips = new Set<string>();
  for (let at = 1; at <= word.length; at++) {
    const [head, tail] = [word.slice(0, at), word.slice(at)];
    slips.add(head + tail.slice(1, 2) + tail.slice(0, 1) + tail.slice(2)).add(head + tail.slice(1));
    for (const letter of LETTERS) slips.add(head + letter + tail).add(head + letter + tail.slice(1));
  }
  return [...slips];
}

function cutsOf(word: string): string[][] {
  const count = Math.max(0, word.length - 2 * SHORTEST_HALF + 1);
  return Array.from({ length: count }, (_, at) => [word.slice(0, at + SHORTEST_HALF), word.slice(at + SHORTEST_HALF)]);
}
