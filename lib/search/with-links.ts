import type { Transaction } from "@/db/workspace-transaction";
import type { LinkKind } from "@/lib/clauses/clause";
import { titlesIn } from "@/lib/clauses/links/document-named";
import { phraseKey, saysPhrase } from "@/lib/clauses/links/phrases";
import { withoutNumber } from "@/lib/clauses/read-number";
import type { Match } from "./choose-matches";
import type { GeneralExclusion } from "./find-general-exclusion";
import { findLeads, followLinks, openLeads, type Stretch } from "./follow-links";
import { followMentions } from "./follow-mentions";
import type { Wording } from "./load-wording";

/** The first matches are the ones whose links are followed, and the linked clauses come right after them. */
export const LEADING = 3;

export type Found = Stretch & { match: Match };
export type Entry = Found | Link;
type Link = Stretch & { kind: LinkKind; from: Entry };

/** The matches in order, with linked clauses among them. Amended wording never comes without its amendment. */
export async function withLinks(
  tx: Transaction,
  wording: Wording,
  found: Found[],
  general: GeneralExclusion | null,
): Promise<Entry[]> {
  const best = found.slice(0, LEADING);
  const leads = [
    ...(await followMentions(tx, wording, found, best)),
    ...(await findLeads(tx, found, (from, kind) => kind === "amends" || best.includes(from))),
  ];
  const links: Link[] = [...ownVersions(best, found), ...(await openLeads(tx, leads))];
  const [cover, exclusion] = [general?.cover, general?.exclusion].map((wanted) =>
    found.find(({ match }) => match === wanted),
  );
  const first = [
    ...(cover && exclusion ? [linkTo(exclusion, "excludes", cover)] : []),
    ...best.flatMap((source) => links.filter(({ from, kind }) => from === source && kind !== "amends")),
  ];
  // An exclusion turns on its own terms: "while the home is unoccupied".
  const turning = first.filter(({ kind }) => kind !== "defines");
  const second = await followLinks(tx, turning, ["defines"]);

  const amendmentsOf = (source: Found): Link[] =>
    links.filter(({ from, kind }) => from === source && kind === "amends");
  const leading = found.filter((each) => best.includes(each) || each.match.reason === "own");
  return [
    ...leading,
    ...leading.flatMap(amendmentsOf),
    ...first.flatMap((each) => [each, ...second.filter(({ from }) => from === each)]),
    ...found.filter((each) => !leading.includes(each)).flatMap((each) => [each, ...amendmentsOf(each)]),
  ];
}

function linkTo({ readingId, excerpts }: Found, kind: LinkKind, from: Found): Link {
  return { readingId, excerpts, kind, from };
}

/** Every schedule says the title of its policy, which is also the heading of whatever stands in no chapter. */
function isOfOneTopic({ heading, context }: Match): boolean {
  return heading !== "" && context.split(" > ")[0] !== heading && !titlesIn(heading).length;
}

/** A schedule seldom gives numbers. It has the wording's heading as its own, or says it: "Escape of water: £500 excess". */
function ownVersions(best: Found[], found: Found[]): Link[] {
  const isOwn = ({ match }: Found): boolean => match.source.addressed === "own";
  const speaksOf = ({ match }: Found, heading: string): boolean =>
    phraseKey(withoutNumber(match.heading)) === phraseKey(heading) ||
    (heading.includes(" ") && saysPhrase(match.text, heading));
  return best
    .filter((wording) => !isOwn(wording) && isOfOneTopic(wording.match))
    .flatMap((wording) => {
      const own = found.find((each) => isOwn(each) && speaksOf(each, withoutNumber(wording.match.heading)));
      return own ? linkTo(own, "amends", wording) : [];
    });
}
