import { type Entry, endsWithColon, goesOnAfter, isBullet, type Open } from "./entry";
import { placeNumbered } from "./place-numbered";

/** How many of the open clauses, outermost first, stay open above an entry. The last of them is its parent. */
export function placeEntry(open: Open[], entry: Entry): number {
  if (entry.number) return placeNumbered(open, entry, entry.number);
  if (entry.isHeading && !entry.isAside) return placeHeading(open, entry);
  if (entry.block.kind === "item") return placeBullet(open, entry);
  if (entry.block.kind === "row") {
    return keepUpTo(
      open,
      (each) => each.entry.block.kind !== "row" && (isDivision(each.entry) || endsWithColon(each.last)),
    );
  }
  return placeParagraph(open, entry);
}

function keepUpTo(open: Open[], holds: (each: Open, at: number) => boolean): number {
  return open.findLastIndex(holds) + 1;
}

function isDivision({ isHeading, number }: Entry): boolean {
  return isHeading || number !== null;
}

function placeHeading(open: Open[], entry: Entry): number {
  const level = entry.level ?? 0;
  const outranks = ({ entry: other }: Open): boolean => !other.isAside && other.level !== null && other.level < level;
  const byLevel = keepUpTo(open, outranks);
  return Math.max(byLevel, insideNumbered(open, entry, byLevel));
}

/** A heading between 5.3 and 5.4 that outranks neither is a part of 5.3, unless it stands right over 5.4. */
function insideNumbered(open: Open[], entry: Entry, byLevel: number): number {
  const level = entry.level ?? 0;
  let depth = byLevel;
  for (const [offset, { entry: other }] of open.slice(byLevel).entries()) {
    if (other.level !== null && other.level >= level + (other.number ? 1 : 0)) break;
    if (other.sequel && other.sequel === entry.next && !isSubdivided(other)) break;
    if (goesOnAfter(other, entry)) depth = byLevel + offset + 1;
  }
  return depth;
}

function isSubdivided({ number, sequel }: Entry): boolean {
  return (sequel?.number?.parts.length ?? 0) > (number?.parts.length ?? 0);
}

function placeBullet(open: Open[], entry: Entry): number {
  return keepUpTo(open, ({ entry: other, last }, at) => {
    if (isBullet(other)) return (other.block.level ?? 1) < (entry.block.level ?? 1);
    if (other.block.kind === "row") return endsWithColon(last);
    if (other.number && !other.isHeading && isSameBulletList(open[at - 1]?.entry, entry)) return false;
    return other.isHeading || !other.isAside || endsWithColon(last);
  });
}

/** After a numbered list inside a bullet, the next bullet goes back to its own list. */
function isSameBulletList(above: Entry | undefined, entry: Entry): boolean {
  return above !== undefined && isBullet(above) && (above.block.level ?? 1) >= (entry.block.level ?? 1);
}

function placeParagraph(open: Open[], entry: Entry): number {
  const standsAlone = entry.title !== null || entry.isAside;
  const peer = entry.title === null ? -1 : open.findLastIndex(({ entry: other }) => isRunIn(other));
  if (peer >= 0 && !open.slice(peer).some(({ entry: other }) => goesOnAfter(other, entry) || other.isHeading))
    return peer;
  return keepUpTo(open, (each, at) => {
    const other = each.entry;
    if (other.isAside) return other.isHeading && !entry.isAside && each.last === other && at === open.length - 1;
    if (isDivision(other))
      return !(
        isLastOfList(each, open[at - 1], entry) &&
        (at === open.length - 1 || standsAlone || isIndentedUnder(open[at - 1]?.entry ?? other, other))
      );
    if (other.block.kind === "row") return false;
    if (isBullet(other)) return isIndentedUnder(other, entry);
    const isCover = other.block.side?.stance === "covered" && entry.block.side !== undefined;
    return !standsAlone && (other.title !== null || isCover);
  });
}

function isRunIn({ block, number, title, isHeading }: Entry): boolean {
  return block.kind === "paragraph" && title !== null && !number && !isHeading;
}

function isIndentedUnder({ block: item }: Entry, { block }: Entry): boolean {
  return item.type !== undefined && block.type !== undefined && block.type.indent > item.type.indent + 2;
}

/** The words after the last of a numbered list go back to the clause that introduced the list. */
function isLastOfList({ entry: item, last }: Open, holder: Open | undefined, entry: Entry): boolean {
  if (!item.number || item.number.named || goesOnAfter(item, entry) || item.isHeading || item.title) return false;
  if (item.block.side || isIndentedUnder(item, entry) || (endsWithColon(last) && last.next === entry)) return false;
  return item.block.kind === "item" || (holder !== undefined && endsWithColon(holder.last));
}
