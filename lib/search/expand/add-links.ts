import type { LinkKind } from "@/lib/clauses/clause";
import { excludesInGeneral } from "@/lib/clauses/excludes-in-general";
import { titlesIn } from "@/lib/clauses/links/document-named";
import { phraseKey, saysPhrase } from "@/lib/clauses/links/phrases";
import { withoutNumber } from "@/lib/clauses/read-number";
import { readStance } from "@/lib/clauses/read-stance";
import type { SearchWording } from "@/lib/search/load-wording";
import type { StoredLink } from "@/lib/search/passage";
import type { ParsedQuery } from "@/lib/search/query/parse-query";
import type { Match } from "@/lib/search/rank/rerank";
import { matchedWeight, scoreRelatedWords, totalWeight } from "@/lib/search/retrieve/score-keywords";
import { type ExcerptGroup, footnoteLinks, linksToFollow, loadLinkTargets, loadStoredLinks } from "./follow-links";
import { followMentions } from "./follow-mentions";

/** How many top matches have all their links followed. Their linked clauses come right after them. */
export const LEADING = 3;

/** An entry without a `match` was not ranked. It is context around a passage that was. */
export type FoundEntry = ExcerptGroup & { match?: Match };
export type ContextEntry = FoundEntry | Link;
/** A `spare` link is included only if there is room left after the matches and their sections. */
type Link = ExcerptGroup & { kind: LinkKind; from: ContextEntry; spare?: true };

/**
 * Interleaves the found entries with the clauses that they link to. Amended wording always brings its amendment, and a
 * footnote mark its footnote. Any match may end up cited, so links of the given `kinds` are followed from all of them.
 */
export async function withLinks(
  wording: SearchWording,
  found: FoundEntry[],
  { general, kinds }: { general: GeneralExclusion | null; kinds: LinkKind[] },
): Promise<{ entries: ContextEntry[]; edges: StoredLink[] }> {
  const best = found.slice(0, LEADING);
  const [edges, mentioned] = await Promise.all([
    loadStoredLinks(wording.reader, found),
    followMentions(wording, found, best),
  ]);
  const isWanted = (from: FoundEntry, kind: LinkKind): boolean =>
    kind === "amends" || best.includes(from) || (from.match?.reason !== "own" && kinds.includes(kind));
  const pending = [...mentioned, ...linksToFollow(edges, found, isWanted)];
  const links: Link[] = [...ownVersions(best, found), ...(await loadLinkTargets(wording.reader, pending))];
  const [cover, exclusion] = [general?.cover, general?.exclusion].map((wanted) =>
    found.find(({ match }) => wanted && match === wanted),
  );
  const first = [
    ...(cover && exclusion ? [linkTo(exclusion, "excludes", cover)] : []),
    ...best.flatMap((source) => links.filter(({ from, kind }) => from === source && kind !== "amends")),
  ];
  // An exclusion often depends on a defined term, as in "while the home is unoccupied", so definitions are followed one
  // hop further.
  const turning = first.filter(({ kind }) => kind !== "defines");
  const onward = await loadStoredLinks(wording.reader, [...first, ...links]);
  const second: Link[] = await loadLinkTargets(
    wording.reader,
    linksToFollow(onward, turning, (_, kind) => kind === "defines"),
  );

  const amendmentsOf = (source: FoundEntry): Link[] =>
    links.filter(({ from, kind }) => from === source && kind === "amends");
  const leading = found.filter((each) => best.includes(each) || each.match?.reason === "own");
  const entries = [
    ...leading,
    ...leading.flatMap(amendmentsOf),
    ...first.flatMap((each) => [each, ...second.filter(({ from }) => from === each)]),
    ...found.filter((each) => !leading.includes(each)).flatMap((each) => [each, ...amendmentsOf(each)]),
    ...kinds
      .flatMap((kind) => links.filter((link) => link.kind === kind))
      .map((link) => ({ ...link, spare: true as const })),
  ];
  const all = [...edges, ...onward];
  const footnotes: Link[] = await loadLinkTargets(wording.reader, footnoteLinks<ContextEntry>(all, entries));
  return { entries: [...entries, ...footnotes], edges: all };
}

function linkTo({ readingId, excerpts }: FoundEntry, kind: LinkKind, from: FoundEntry): Link {
  return { readingId, excerpts, kind, from };
}

/**
 * Whether a match's heading names a topic and not a document. Text outside any chapter has the policy's title as its
 * heading, and every schedule mentions that title.
 */
function isOfOneTopic({ heading, context }: Match): boolean {
  return heading !== "" && context.split(" > ")[0] !== heading && !titlesIn(heading).length;
}

/**
 * Links a top match to the customer's own version of it. A schedule seldom cites clause numbers, so it is matched by
 * having the same heading or by mentioning it: "Escape of water: £500 excess".
 */
function ownVersions(best: FoundEntry[], found: FoundEntry[]): Link[] {
  const isOwn = (match?: Match): match is Match => match?.reading.addressed === "own";
  const speaksOf = (match: Match, heading: string): boolean =>
    phraseKey(withoutNumber(match.heading)) === phraseKey(heading) ||
    (heading.includes(" ") && saysPhrase(match.text, heading));
  return best.flatMap((wording) => {
    if (!wording.match || wording.match.reading.addressed === "own" || !isOfOneTopic(wording.match)) return [];
    const heading = withoutNumber(wording.match.heading);
    const own = found.find(({ match }) => isOwn(match) && speaksOf(match, heading));
    return own ? linkTo(own, "amends", wording) : [];
  });
}

/**
 * The exclusion must be among this many matches, and match this share of the question's weight beyond what the cover
 * matches.
 */
const EXCLUSION_DEPTH = 24;
const LEAST_SHARE = 0.1;

export type GeneralExclusion = { cover: Match; exclusion: Match };

/**
 * If a top match is cover, finds the general exclusion that matches the rest of the question: "mice" in "mice chewed a
 * pipe and it leaked". General exclusions apply to all cover, and are far too many to show them all.
 */
export function findGeneralExclusion(
  question: ParsedQuery,
  leading: Match[],
  matches: Match[],
): GeneralExclusion | null {
  const cover = leading.find(({ place, text }) => (place.stance ?? readStance(text)) === "covered");
  if (!cover) return null;
  const { index, words, related } = question;
  const left = words.filter((word) => !index.matches(word).passages.has(cover.number));
  const standIns = scoreRelatedWords(index, new Map([...related].filter(([word]) => left.includes(word))));
  const shareOf = ({ number }: Match): number =>
    (matchedWeight(index, left, number) + (standIns.get(number) ?? 0)) / totalWeight(index, words);
  const exclusion = matches
    .slice(0, EXCLUSION_DEPTH)
    .find(
      (each) =>
        each.reading === cover.reading && excludesInGeneral(each.place, cover.place) && shareOf(each) >= LEAST_SHARE,
    );
  return exclusion ? { cover, exclusion } : null;
}
