import { sql } from "drizzle-orm";
import { arrayOf, readInWorkspace, type Scope } from "@/db/workspace-transaction";
import { keysOf, type Mention } from "@/lib/clauses/find-mentions";
import { titlesIn } from "@/lib/clauses/links/document-named";
import { phraseKey, saysPhrase } from "@/lib/clauses/links/phrases";
import { readNumber } from "@/lib/clauses/read-number";
import type { Place } from "./load-clauses";
import type { Wording } from "./load-wording";

const SUPPLEMENT =
  /(?<!\p{L})(?:endorsement|supplement|amendment|addendum|rider|nachtrag|avenant|suplemento)|批单|补充协议/iu;
/** With more documents than this to choose from, or more clauses under one heading, a mention says too little. */
const MOST_DOCUMENTS = 8;
const MOST_NAMESAKES = 6;

/** `text` is its clause's. `name` and `opening` are the title and the first words of its document. */
export type StoredMention = Mention & Place & { text: string; name: string; opening: string };
export type Resolved = StoredMention & { targets: Place[] };

type Titled = { readingId: string; name: string };
type Named = Place & { label: string; heading: string | null; start: string };

/** Finds the clauses that some mentions mean, among the reader's wording alone. One that could mean several is dropped. */
export async function resolveMentions(wording: Wording, found: StoredMention[]): Promise<Resolved[]> {
  const mentions = found.filter((each) => each.document !== null || isSupplement(wording, each));
  if (!mentions.length) return [];
  const titles = await readInWorkspace<Titled>(
    wording.reader,
    sql`
    select id as "readingId", name from readings where id = any(${arrayOf("uuid", [...wording.sources.keys()])})`,
  );
  const meant = mentions.map((mention) => ({ mention, choices: documentsMeant(wording, mention, titles) }));
  const clauses = await loadNamed(
    wording.reader,
    meant.flatMap(({ choices }) => choices.flat()),
    mentions,
  );
  return meant.flatMap(({ mention, choices }) => {
    const withKey = clauses.filter((each) => keysOf(each).includes(mention.key));
    const named =
      choices
        .map((among) => withKey.filter(({ readingId }) => among.includes(readingId)))
        .find(({ length }) => length) ?? [];
    const targets = mention.key.startsWith("#") ? numbered(named, mention) : named;
    const isClear = new Set(targets.map(({ readingId }) => readingId)).size === 1 && targets.length <= MOST_NAMESAKES;
    return isClear ? [{ ...mention, targets }] : [];
  });
}

/** Only these speak of another document's clauses without saying which document. */
function isSupplement({ sources }: Wording, { readingId, name, opening = "" }: Titled & { opening?: string }): boolean {
  return sources.get(readingId)?.addressed === "own" || SUPPLEMENT.test(`${name} ${opening.split("\n")[0]}`);
}

/** In order of choice: those with the title that is given, else those that the supplement names, or that the reader holds, or all. */
function documentsMeant(wording: Wording, mention: StoredMention, titles: Titled[]): string[][] {
  const { document, opening, text } = mention;
  const others = titles.filter((each) => each.readingId !== mention.readingId && !isSupplement(wording, each));
  const said = spelt(`${titleOf(mention)} ${opening} ${text}`);
  const isSaid = (each: Titled): boolean => said.includes(spelt(titleOf(each)));
  const given = document ? [document] : titlesIn(`${opening}\n${text}`);
  const withTitle = others.filter((each) => given.some((title) => spelt(each.name).includes(spelt(title))));
  const held = others.filter(({ readingId }) => wording.sources.get(readingId)?.addressed);
  // A supplement to a policy that the reader lacks must not attach itself to another.
  const choices = document ? [withTitle] : [withTitle, others.filter(isSaid), ...(given.length ? [] : [held, others])];
  return choices
    .filter(({ length }) => length <= MOST_DOCUMENTS)
    .map((choice) => choice.map(({ readingId }) => readingId));
}

function titleOf({ name }: Titled): string {
  return name.split("\n")[0] ?? "";
}

function spelt(text: string): string {
  return ` ${phraseKey(text.replaceAll("&", " and ").replaceAll("\n", " "))} `;
}

/** The clause that prints the number. Where numbers restart, it is the one whose heading the mention says too. */
function numbered(labelled: Named[], { text }: StoredMention): Named[] {
  const printing = labelled.filter(({ start }) => readNumber(start));
  const chosen = printing.length > 1 ? printing.filter(({ heading }) => saysPhrase(text, heading ?? "")) : printing;
  return chosen.length === 1 ? chosen : [];
}

/** The patterns only thin the clauses out. Their keys decide. */
async function loadNamed(scope: Scope, readingIds: string[], mentions: Mention[]): Promise<Named[]> {
  if (!readingIds.length) return [];
  const keys = mentions.map(({ key }) => key);
  const labels = keys.filter((key) => key.startsWith("#")).map((key) => `%${key.slice(1).replaceAll(".", "%")}%`);
  const headings = keys.filter((key) => !key.startsWith("#")).map((key) => `%${key.split(" ")[0]?.slice(1, 3)}%`);
  return readInWorkspace<Named>(
    scope,
    sql`
    select reading_id as "readingId", ordinal, label, heading, left(text, 80) as start from clauses
    where reading_id = any(${arrayOf("uuid", [...new Set(readingIds)])}) and kind not in ('contents', 'row')
      and (label like any(${arrayOf("text", labels)}) or heading ilike any(${arrayOf("text", headings)}))`,
  );
}
