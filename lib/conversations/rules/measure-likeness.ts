import { once } from "@/lib/base/once";
import type { Embedder } from "@/lib/models/model";

/** Some models put unrelated texts at a cosine of 0 and others at 0.8. These show where. */
const UNRELATED = [
  "Where can I park my bicycle?",
  "The soup needs more salt.",
  "I would like to learn the piano.",
  "When does the next train leave?",
];
const MOST_KEPT = 5000;

/** Gives how alike any of the texts is to any of the phrases, from 0 for unrelated to 1 for the same. Phrases are embedded once. */
export async function measureLikeness(
  embedder: Embedder,
  texts: string[],
  phrases: string[],
): Promise<(text: string, phrase: string) => number> {
  const kept = once(`phrase-vectors.${embedder.name}`, () => new Map<string, Float32Array | undefined>());
  const known = new Map([...UNRELATED, ...phrases].map((phrase) => [phrase, kept.get(phrase)]));
  const wanted = [...new Set([...texts, ...known.keys()])].filter((text) => !known.get(text));
  const made = await embedder.embed(wanted, "query");
  const vectorOf = (text: string): Float32Array | undefined => known.get(text) ?? made[wanted.indexOf(text)];
  if (kept.size > MOST_KEPT) kept.clear();
  for (const phrase of known.keys()) kept.set(phrase, vectorOf(phrase));

  const cosine = (first: string, second: string): number => {
    const other = vectorOf(second);
    return vectorOf(first)?.reduce((sum, value, at) => sum + value * (other?.[at] ?? 0), 0) ?? 0;
  };
  const pairs = UNRELATED.flatMap((first, at) => UNRELATED.slice(at + 1).map((second) => cosine(first, second)));
  const floor = pairs.reduce((sum, each) => sum + each) / pairs.length;
  return (text, phrase) => (cosine(text, phrase) - floor) / (1 - floor);
}
