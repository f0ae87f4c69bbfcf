import type { Link } from "@/lib/clauses/clause";
import type { Page } from "@/lib/formats/block";
import type { Targets } from "./index-targets";
import { referByHeading } from "./refer-by-heading";
import { referByNumber } from "./refer-by-number";
import { referByPage } from "./refer-by-page";

/** How far after a name the page stands that only says where it is: "see ‘Theft’ on page 9". */
const PAGE_AFTER_NAME = 70;

/** "refers": from a clause to those that it names by number, heading or page. */
export function linkReferences(targets: Targets, pages: Page[]): Link[] {
  const { tree } = targets;
  const byPage = referByPage(targets, pages);
  return tree.clauses.flatMap(({ kind, text, bodyStart }, from) => {
    if (kind === "contents") return [];
    const found = [
      ...referByNumber(targets, from, text, bodyStart),
      ...referByHeading(targets, from, text, bodyStart),
      ...byPage(from, text),
    ].sort((a, b) => (a.span?.start ?? 0) - (b.span?.start ?? 0));
    return withoutRepeats(found, text).filter(({ to }) => !tree.holds(to, from));
  });
}

/** One reference may be read in two ways. The page settles which of several like headings is meant. */
function withoutRepeats(links: Link[], text: string): Link[] {
  const kept: Link[] = [];
  for (const link of links) {
    const previous = kept.at(-1);
    const gap = previous?.span && link.span ? link.span.start - previous.span.end : Infinity;
    if (gap < 0) continue;
    const between = gap <= PAGE_AFTER_NAME ? text.slice(previous?.span?.end, link.span?.start) : "";
    if (!/^(?:[)’”"']*|(?::| [–-]) [^.,;]*) (?:on|auf|à la|en la) $/.test(between)) kept.push(link);
    else if (previous) previous.to = link.to;
  }
  return kept;
}
