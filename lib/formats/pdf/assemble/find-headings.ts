import { plainText } from "@/lib/formats/pdf/draft-text";
import { breaksOff, isBullet, isNumbering, startsLower } from "@/lib/formats/pdf/layout/markers";
import type { Draft, Type } from "@/lib/formats/pdf/sheet";
import { commonest, stretchesOf } from "@/lib/formats/pdf/tally";
import { isInCapitals } from "@/lib/formats/prose/line-shapes";

const MAX_LENGTH = 200;

/** The type that most of the running text is set in. */
export function bodyTypeOf(drafts: Draft[]): Type {
  const shown = drafts.filter((draft) => !draft.layer);
  const hasProse = shown.some((draft) => draft.kind !== "row" && draft.pieces.length > 1);
  const prose = hasProse ? shown.filter((draft) => draft.kind !== "row") : shown;
  const usual = <K>(keyOf: (draft: Draft) => K): K | undefined =>
    commonest(prose, keyOf, (draft) => plainText(draft).length);
  return {
    size: usual((draft) => Math.round(draft.size * 2) / 2) ?? 10,
    bold: usual((draft) => draft.bold) ?? false,
    face: usual((draft) => draft.face) ?? "",
  };
}

/** Marks as headings the short drafts that their type sets apart from the body and from the text under them. */
export function findHeadings(drafts: Draft[], body: Type): void {
  findBadges(drafts, body);
  for (const [at, draft] of drafts.entries()) {
    if (draft.layer || draft.plain || draft.kind === "row" || draft.kind === "heading") continue;
    if (isHeading(draft, drafts[at - 1], drafts[at + 1], body)) draft.kind = "heading";
  }
}

function isHeading(draft: Draft, before: Draft | undefined, next: Draft | undefined, body: Type): boolean {
  const text = plainText(draft);
  const [lead = ""] = text.split(" ");
  const numbered = isNumbering(lead);
  const title = numbered ? text.slice(lead.length + 1) : text;
  if (text.length > MAX_LENGTH || draft.pieces.length > 4 || !/\p{L}{2}|\p{Lo}/u.test(title)) return false;
  if (draft.marker) return draft.bold && isBulletedHeading(draft, title, before, next);
  const larger = draft.size / Math.max(body.size, next && plainText(next).length > 80 ? next.size : 0);
  const sentence = /[.,;]$/.test(title) || /\s(?:and|or)$/.test(title);
  const words = title.split(" ").length;
  if (larger >= 1.45) return !sentence || words <= 8;
  if (startsLower(title) && !(larger >= 1.15 && draft.bold)) return false;
  const capitals = isInCapitals(title);
  if (draft.size < 0.8 * body.size) return false;
  if (capitals && draft.bold && words <= 16 && !/[,;!]$/.test(title) && next && /\p{Ll}/u.test(plainText(next)))
    return true;
  if (sentence) return numbered && draft.bold && words <= 8 && title.endsWith(".") && !isSibling(next, draft);
  if (breaksOff(title) && larger < 1.15 && words > 7) return false;
  if (draft.bold && !body.bold) return words <= 25 || title.endsWith("?");
  if (draft.banner && words <= 8) return true;
  if (title.endsWith(":") || words > 14 || draft.runIn) return false;
  if (larger >= 1.15) return true;
  if (!next || next.layer || isSibling(next, draft)) return false;

  const ownFace = !!draft.uniform && draft.face !== body.face && draft.face !== next.face && larger >= 0.97;
  return (
    next.kind !== "row" && ((capitals && /\p{Ll}/u.test(plainText(next))) || (ownFace && !/@|www\.|:\/\//.test(title)))
  );
}

function isSibling(other: Draft | undefined, draft: Draft): boolean {
  return other?.kind === "item" && draft.kind === "item" && Math.abs(other.left - draft.left) < 3;
}

/** A bold bulleted line with text under it. Among other bullets it is an item that happens to be a defined term. */
function isBulletedHeading(draft: Draft, title: string, before: Draft | undefined, next: Draft | undefined): boolean {
  if (!isBullet(draft.marker ?? "") || startsLower(title) || /[.,;]$/.test(title) || title.length > 60) return false;
  return !!next && !next.bold && !isSibling(next, draft) && !isSibling(before, draft) && !draft.side;
}

/**
 * Short labels in a type of their own, such as the plans after "Included with:", are a list. Several in a row show
 * which type that is, and then one alone is known as well.
 */
function findBadges(drafts: Draft[], body: Type): void {
  const isLabel = (draft: Draft): boolean =>
    draft.kind === "paragraph" &&
    !draft.layer &&
    draft.face !== body.face &&
    draft.size < 1.1 * body.size &&
    /^[^\d.:?]{1,40}$/.test(plainText(draft));
  const rows = stretchesOf(
    drafts,
    (draft, last) => isLabel(draft) && (plainText(last).endsWith(":") || (isLabel(last) && last.face === draft.face)),
  );
  const lists = rows.flatMap(([lead, ...labels]) => (lead && plainText(lead).endsWith(":") ? [{ lead, labels }] : []));
  const faces = new Set(lists.filter(({ labels }) => labels.length > 2).map(({ labels }) => labels[0]?.face));
  for (const { lead, labels } of lists.filter((list) => faces.has(list.labels[0]?.face) && list.labels.length > 0)) {
    lead.plain = true;
    for (const label of labels) Object.assign(label, { kind: "item", plain: true, left: labels[0]?.left });
  }
}
