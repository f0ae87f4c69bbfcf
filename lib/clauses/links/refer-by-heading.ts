import type { Link } from "@/lib/clauses/clause";
import type { Targets } from "./index-targets";
import { type Phrase, readWords } from "./phrases";

const CUE =
  /(?<!\p{L})(?:see(?: also)?|refer to|(?:described|explained|listed|set out|shown|detailed|noted) (?:in|under)|under|in the|siehe(?: auch)?|voir(?: aussi)?|consultez|reportez-vous à|véase|consulte)(?::? (?:the|our|la|le|el|den|das))?( (?:section|chapter|heading|abschnitt|kapitel|chapitre|rubrique|sección|apartado|capítulo)(?: on| headed| titled| called)?)?:? |参[见阅考照]|详见/giu;
const QUOTE = /^["“‘'„«《「] ?/;
const DIVISION_AFTER = /^["”’']? (?:section|chapter|clause|table|on pages?)\b/i;
const CONTROL_AFTER = /^["”’']? (?:field|button|box|menu|tab|list|column|screen|window)\b/i;
const MOST_NAMESAKES = 20;
/** These also stand before words that merely happen to be a heading: "under Warranty", "in the Schedule". */
const WEAK_CUE = /^(?:under|in the)\b/i;

/** Links for `see "Making a claim"`, "see LOADING THE RACKS" and "in the Definitions section". */
export function referByHeading({ tree, headings }: Targets, from: number, text: string, bodyStart: number): Link[] {
  const links: Link[] = [];
  for (const cue of text.matchAll(CUE)) {
    const start = cue.index + cue[0].length;
    const rest = text.slice(start, start + 200);
    const phrase = start > bodyStart ? headings.startingAt(readWords(rest, start), 0) : null;
    if (!phrase || phrase.start > start + 2) continue;
    const after = text.slice(phrase.end, phrase.end + 20);
    const isMarked = QUOTE.test(rest) || cue[1] !== undefined || DIVISION_AFTER.test(after);
    if (isCutShort(rest, after) || (!isMarked && (WEAK_CUE.test(cue[0]) || !looksLikeName(text, phrase)))) continue;
    if (phrase.clauses.length > MOST_NAMESAKES || CONTROL_AFTER.test(after)) continue;
    const sections = phrase.clauses.filter((index) => tree.clauses[index]?.kind === "section");
    // "In the Schedule" names a thing, which a glossary may happen to define.
    const mayBeRunIn = sections.length === 0 && looksLikeName(text, phrase) && (isMarked || !/\bthe $/.test(cue[0]));
    const to = tree.fullest(from, mayBeRunIn ? phrase.clauses : sections);
    if (to !== null) links.push({ from, to, kind: "refers", span: { start: phrase.start, end: phrase.end } });
  }
  return links;
}

/** The name goes on past the heading that was found, so it is the name of something else. */
function isCutShort(rest: string, after: string): boolean {
  return QUOTE.test(rest) ? /^ [\p{L}\p{N}]/u.test(after) : /^(?: \p{Lu}|[ .]?\d)/u.test(after);
}

function looksLikeName(text: string, { start, words }: Phrase): boolean {
  return words > 2 || /[\p{Lu}\p{Lo}]/u.test(text.charAt(start));
}
