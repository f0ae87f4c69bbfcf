import { compareMeasures, measureOf } from "./measure";
import { readFigures } from "./read-figures";

const MORE =
  "(?:more|longer|higher|greater|later|older|further) than|over|above|beyond|past|outside|in excess of|" +
  "(?:mehr|länger|höher) als|über|plus (?:long )?(?:de|que)|supérieure?s? à|más (?:de|que)";
const LESS =
  "(?:less|fewer|shorter|lower|sooner|earlier|younger) than|under|below|short of|" +
  "(?:weniger|kürzer|niedriger) als|unter|moins (?:de|que)|inférieure?s? à|menos (?:de|que)";
const IS = "is|are|was|were|falls?|lies|that['’]s|it['’]s|ist|sind|liegt|liegen|est|sont|es|son";
const DENIAL = "n['’]t| not| no| nicht| pas";
/** What stands between two figures that a sentence compares, such as "weeks away is well over the". */
const BETWEEN = new RegExp(
  `^(?:[^.;:\\d]{0,40}?)(?:\\b(?:${IS})(?<denied>${DENIAL})?(?: (?:well|still|just|already|far|much))? ` +
    `(?:(?<more>${MORE})|(?<less>${LESS})|(?<within>within|inside|innerhalb))|(?<short>n['’]t |not )?(?<exceeds>exceeds?))` +
    "(?: [\\p{L}'’-]+){0,4} ?[£$€₹¥]?$",
  "iu",
);

/** Whether each comparison that a sentence makes between two figures is true. */
export function comparisonsHold(text: string): boolean {
  const figures = readFigures(text);
  return figures.slice(1).every((second, at) => {
    const first = figures[at] ?? second;
    const said = BETWEEN.exec(text.slice(first.end, second.start))?.groups;
    const [a, b] = [measureOf(first), measureOf(second)];
    const sign = said && a && b ? compareMeasures(a, b) : null;
    if (!said || sign === null) return true;
    const holds = said.less ? sign < 0 : said.within ? sign <= 0 : sign > 0;
    return holds !== Boolean(said.denied ?? said.short);
  });
}
