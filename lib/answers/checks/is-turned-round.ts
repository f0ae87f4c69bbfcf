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
    // "…but the battery is not" leaves its verb to the part before.
    if (claimed.isElliptic) return false;
    const shareOf = ({ terms }: Proposition): number => sharedTerms(claimed.terms, terms).length / claimed.terms.size;
    const best = (some: Proposition[]): number => Math.max(0, ...some.map(shareOf));
    const against = best(stated.filter((each) => each.denies !== claimed.denies && !leavesRoom(each, claimed)));
    return against >= SAME_MATTER && against > best(stated.filter(({ denies }) => denies === claimed.denies));
  });
}

/** "We pay only if it is locked" allows "we do not pay if it is open", and "not, unless…" allows "yes, if…". */
function leavesRoom(stated: Proposition, claimed: Proposition): boolean {
  const { condition } = stated;
  if (stated.isTheirCost !== claimed.isTheirCost || stated.relations !== claimed.relations) return true;
  const matter = [...stated.terms].filter((term) => !condition?.terms.has(term));
  // Two rules for one circumstance, such as a flood, may grant one thing and deny another.
  if (matter.length > 0 && !matter.some((term) => claimed.terms.has(term))) return true;
  if (condition?.isException && sharedTerms(condition.terms, claimed.terms).length > 0)
    return !claimed.condition?.denies;
  // The opposite about a case that differs by a word, such as an unlocked shed, turns nothing round.
  const isOtherCase = [...claimed.terms].some((term) => !stated.terms.has(term));
  if (!claimed.condition) return claimed.denies && isOtherCase;
  return isOtherCase || claimed.condition.isException || claimed.condition.denies !== Boolean(condition?.denies);
}
