import { sharedTerms } from "@/lib/answers/key-terms";
import { type Proposition, readPropositions } from "./read-propositions";

/** The share of a proposition's terms that another must hold, to be about the same thing. */
const SAME_MATTER = 0.7;

/**
 * Whether an English sentence affirms what the clauses deny, or the other way round. No judge can overrule this, so it
 * speaks only where the words are nearly the same, and nothing in the clauses takes the sentence's side as well.
 */
export function isTurnedRound(text: string, evidence: string): boolean {
  const stated = readPropositions(evidence);
  return readPropositions(text).some((claimed) => {
    const shareOf = ({ terms }: Proposition): number => sharedTerms(claimed.terms, terms).length / claimed.terms.size;
    const best = (some: Proposition[]): number => Math.max(0, ...some.map(shareOf));
    const against = best(stated.filter((each) => each.denies !== claimed.denies && !leavesRoom(each, claimed)));
    return against >= SAME_MATTER && against > best(stated.filter(({ denies }) => denies === claimed.denies));
  });
}

/** "We pay only if it is locked" allows "we do not pay if it is open", and "not, unless…" allows "yes, if…". */
function leavesRoom(stated: Proposition, claimed: Proposition): boolean {
  const isNews = (term: string): boolean => !stated.terms.has(term);
  const matter = [...stated.terms].filter((term) => !stated.condition?.has(term));
  // Two rules for one circumstance, such as a flood, may grant one thing and deny another.
  if (matter.length > 0 && !matter.some((term) => claimed.terms.has(term))) return true;
  if (stated.isTheirCost !== claimed.isTheirCost || (stated.condition && claimed.condition)) return true;
  if (stated.condition && !stated.denies) return [...claimed.terms].some(isNews);
  // "Not" about a case that differs by a word, such as an unlocked shed, turns nothing round.
  return (claimed.denies || claimed.condition !== null) && [...claimed.terms].some(isNews);
}
