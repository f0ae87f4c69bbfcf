import { sql } from "drizzle-orm";
import { arrayOf, readInWorkspace, type Scope } from "@/db/workspace-transaction";
import { keysAround, keysOf, type Mention } from "@/lib/clauses/find-mentions";
import { titlesIn } from "@/lib/clauses/links/document-named";
import { phraseKey, saysPhrase } from "@/lib/clauses/links/phrases";
import { readNumber } from "@/lib/clauses/read-number";
import { ownReadings, type SearchWording } from "@/lib/search/load-wording";
import type { ExcerptGroup, PendingLink } from "./follow-links";
import type { ClausePosition } from "./load-clauses";

const MOST_MENTIONS = 64;
const OPENING_CLAUSES = 4;

/**
 * Finds links between documents: from any of `found` to its amendments elsewhere, and from `leading` to the clauses
 * that they name elsewhere. They are resolved at query time within the reader's wording, so they never lead to a
 * document that the reader may not see.
 */
export async function followMentions<From extends ExcerptGroup>(
  wording: SearchWording,
  found: From[],
  leading: From[],
): Promise<PendingLink<From>[]> {
  if (wording.readings.size < 2) return [];
  const resolved = await resolveMentions(wording, await loadMentions(wording, found, leading));
  return resolved.flatMap((mention): PendingLink<From>[] => {
    const { readingId, ordinal, kind, text, targets } = mention;
    // A customer's own document overrides any clause that it mentions, even without words such as "is replaced by".
    const overrides = kind === "amends" || wording.readings.get(readingId)?.addressed === "own";
    const withNewWording = /[:：]$/.test(text) ? [ordinal, ordinal + 1] : [ordinal];
    const incoming = found
      .filter((from) => overrides && isNamedBy(mention, from))
      .flatMap((from) => withNewWording.map((each) => ({ from, kind: "amends" as const, readingId, ordinal: each })));
    const outgoing = leading
      .filter((from) => from.readingId === readingId && from.excerpts.some(({ clause }) => clause.ordinal === ordinal))
      .flatMap((from) => targets.map((target) => ({ ...target, from, kind: "refers" as const })));
    return [...incoming, ...outgoing];
  });
}

function isNamedBy({ key, targets }: Resolved, { readingId, excerpts }: ExcerptGroup): boolean {
  return excerpts.some(
    ({ clause }) =>
      targets.some((target) => target.readingId === readingId && target.ordinal <= clause.ordinal) &&
      keysAround(clause).includes(key),
  );
}

function loadMentions(
  wording: SearchWording,
  found: ExcerptGroup[],
  leading: ExcerptGroup[],
): Promise<StoredMention[]> {
  const keys = new Set(found.flatMap(({ excerpts }) => excerpts.flatMap(({ clause }) => keysAround(clause))));
  const { reader, readings } = wording;
  const own = ownReadings(wording).map(({ readingId }) => readingId);
  const places = leading.flatMap(({ readingId, excerpts }) =>
    excerpts.map(({ clause }) => ({ reading: readingId, clause: clause.ordinal })),
  );
  const withKey = sql`key = any(${arrayOf("text", [...keys])})`;
  return readInWorkspace<StoredMention>(
    reader,
    sql`
    select m.reading_id as "readingId", source as ordinal, key, kind, document,
      (select text from clauses where reading_id = m.reading_id and ordinal = source) as text,
      (select name from readings where id = m.reading_id) as name,
      (select string_agg(left(text, 300), E'\n' order by ordinal) from clauses
       where reading_id = m.reading_id and ordinal < ${OPENING_CLAUSES}) as opening
    from (
      (select * from mentions where reading_id = any(${arrayOf("uuid", own)}) and ${withKey} limit ${MOST_MENTIONS})
      union
      (select * from mentions where kind = 'amends' and ${withKey}
         and reading_id = any((select ${arrayOf("uuid", [...readings.keys()])})::uuid[]) limit ${MOST_MENTIONS})
      union
      (select m.* from jsonb_to_recordset(${JSON.stringify(places)}::jsonb) as wanted (reading uuid, clause int)
       cross join lateral (select * from mentions where reading_id = reading and source = clause offset 0) m)
    ) m order by 1, 2`,
  );
}

const SUPPLEMENT =
  /(?<!\p{L})(?:endorsement|supplement|amendment|addendum|rider|nachtrag|avenant|suplemento)|批单|补充协议/iu;
/** A mention is too ambiguous if it could mean more documents than this, or more clauses with the same heading. */
const MOST_DOCUMENTS = 8;
const MOST_NAMESAKES = 6;

/** `text` is the mentioning clause's text. `name` and `opening` are the title and the first words of its document. */
type StoredMention = Mention & ClausePosition & { text: string; name: string; opening: string };
type Resolved = StoredMention & { targets: ClausePosition[] };

type Titled = { readingId: string; name: string };
/** A document that a mention may point to, with its whole name and its title alone as `spelt` writes them. */
type Targetable = Titled & { normalised: string; normalisedTitle?: string };
type Named = ClausePosition & { label: string; heading: string | null; start: string };

/** Resolves mentions to the clauses that they name, within the reader's wording. An ambiguous mention is dropped. */
async function resolveMentions(wording: SearchWording, found: StoredMention[]): Promise<Resolved[]> {
  const mentions = found.filter((each) => each.document !== null || isSupplement(wording, each));
  if (!mentions.length) return [];
  const titles = await readInWorkspace<Titled>(
    wording.reader,
    sql`
    select id as "readingId", name from readings where id = any(${arrayOf("uuid", [...wording.readings.keys()])})`,
  );
  // Names are normalised once here. A page of the viewer can have dozens of mentions, and a library thousands of names.
  const targetable = titles
    .filter((each) => !isSupplement(wording, each))
    .map((each) => ({ ...each, normalised: spelt(each.name) }));
  const meant = mentions.map((mention) => ({ mention, choices: documentsMeant(wording, mention, targetable) }));
  const loaded = await loadNamed(
    wording.reader,
    meant.flatMap(({ choices }) => choices.flat()),
    mentions,
  );
  const clauses = loaded.map((each) => ({ ...each, keys: keysOf(each) }));
  return meant.flatMap(({ mention, choices }) => {
    const withKey = clauses.filter(({ keys }) => keys.includes(mention.key));
    const named =
      choices
        .map((among) => withKey.filter(({ readingId }) => among.includes(readingId)))
        .find(({ length }) => length) ?? [];
    const targets = mention.key.startsWith("#") ? numbered(named, mention) : named;
    const isClear = new Set(targets.map(({ readingId }) => readingId)).size === 1 && targets.length <= MOST_NAMESAKES;
    return isClear ? [{ ...mention, targets }] : [];
  });
}

/**
 * Only a supplement or a customer's own document may mention another document's clause without naming that document.
 */
function isSupplement(
  { readings }: SearchWording,
  { readingId, name, opening = "" }: Titled & { opening?: string },
): boolean {
  return readings.get(readingId)?.addressed === "own" || SUPPLEMENT.test(`${name} ${opening.split("\n")[0]}`);
}

/**
 * The documents that a mention may mean, as lists in order of preference: those with the given title, those that the
 * supplement names, those that the reader holds, and all.
 */
function documentsMeant(wording: SearchWording, mention: StoredMention, titles: Targetable[]): string[][] {
  const { document, opening, text } = mention;
  const others = titles.filter((each) => each.readingId !== mention.readingId);
  const said = spelt(`${titleOf(mention)} ${opening} ${text}`);
  const isSaid = (each: Targetable): boolean => {
    each.normalisedTitle ??= spelt(titleOf(each));
    return said.includes(each.normalisedTitle);
  };
  const given = (document ? [document] : titlesIn(`${opening}\n${text}`)).map(spelt);
  const withTitle = others.filter(({ normalised }) => given.some((title) => normalised.includes(title)));
  const held = others.filter(({ readingId }) => wording.readings.get(readingId)?.addressed);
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

/**
 * Picks the clause that prints the mentioned number. Where numbering restarts, the mention must include its heading
 * too.
 */
function numbered(labelled: Named[], { text }: StoredMention): Named[] {
  const printing = labelled.filter(({ start }) => readNumber(start));
  const chosen = printing.length > 1 ? printing.filter(({ heading }) => saysPhrase(text, heading ?? "")) : printing;
  return chosen.length === 1 ? chosen : [];
}

/**
 * Loads the clauses that the mentions may name. The LIKE patterns are only a rough filter, and the caller compares
 * exact keys.
 */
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
