import { excludesInGeneral } from "@/lib/clauses/excludes-in-general";
import { readStance } from "@/lib/clauses/read-stance";
import type { Match } from "./choose-matches";
import type { Question } from "./read-question";
import { heldWeight, scoreRelatedWords, totalWeight } from "./score-keywords";

/** It is looked for among this many matches, and must hold this share of the question beyond what the cover holds. */
const DEPTH = 24;
const LEAST_SHARE = 0.1;

export type GeneralExclusion = { cover: Match; exclusion: Match };

/**
 * General exclusions apply to all cover and are far too many to show. The one that matters speaks of something in the
 * question that the cover does not: "mice" in "mice chewed a pipe and it leaked".
 */
export function findGeneralExclusion(question: Question, leading: Match[], matches: Match[]): GeneralExclusion | null {
  const cover = leading.find(({ place, text }) => (place.stance ?? readStance(text)) === "covered");
  if (!cover) return null;
  const { index, words, related } = question;
  const left = words.filter((word) => !index.matches(word).passages.has(cover.number));
  const standIns = scoreRelatedWords(index, new Map([...related].filter(([word]) => left.includes(word))));
  const shareOf = ({ number }: Match): number =>
    (heldWeight(index, left, number) + (standIns.get(number) ?? 0)) / totalWeight(index, words);
  const exclusion = matches
    .slice(0, DEPTH)
    .find(
      (each) =>
        each.source === cover.source && excludesInGeneral(each.place, cover.place) && shareOf(each) >= LEAST_SHARE,
    );
  return exclusion ? { cover, exclusion } : null;
}
