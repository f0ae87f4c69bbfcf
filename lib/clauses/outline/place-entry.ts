import { type Entry, endsWithColon, isBullet, type Open } from "./entry";
import { isPrefix, stepBetween } from "./follow-number";
import { findSibling, placeNumbered } from "./place-numbered";

/** How many of the open clauses, outermost first, stay open above an entry. The last of them is its parent. */
export function placeEntry(open: Open[], entry: Entry): number {
  if (entry.block.layer) return keepUpTo(open, (each) => each.entry.isHeading && !each.entry.isAside);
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
  const next = entry.upcoming?.entry;
  if (!next?.number || entry.upcoming?.distance === 1) return 0;
  const at = findSibling(open, next, next.number);
  const sibling = open[at]?.entry;
  if (!sibling?.number || stepBetween(sibling.number, next.number) !== 1) return 0;
  const level = entry.level ?? 0;
  const isOutranked = ({ entry: other }: Open): boolean =>
    other.level !== null && other.level >= level + (other.number ? 1 : 0);
  return open.slice(byLevel, at + 1).some(isOutranked) ? 0 : at + 1;
}

function placeBullet(open: Open[], entry: Entry): number {
  return keepUpTo(open, ({ entry: other, last }, at) => {
    if (other.block.layer) return false;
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
  let depth = keepUpTo(open, (each, at) => {
    const other = each.entry;
    if (other.isAside) return other.isHeading && !entry.isAside && each.last === other && at === open.length - 1;
    if (isDivision(other)) return true;
    if (other.block.layer || other.block.kind === "row") return false;
    if (isBullet(other)) return isIndentedUnder(other, entry);
    return (
      !standsAlone &&
      (other.title !== null || (other.block.side?.stance === "covered" && entry.block.side !== undefined))
    );
  });
  if (hasEnded(open.slice(0, depth), entry)) {
    const holder = keepUpTo(
      open.slice(0, depth - 1),
      ({ entry: other }) => isDivision(other) || (!standsAlone && other.title !== null),
    );
    depth = holder;
  }
  return depth;
}

function isIndentedUnder({ block: item }: Entry, { block }: Entry): boolean {
  return item.type !== undefined && block.type !== undefined && block.type.indent > item.type.indent + 2;
}

/** The words after the last of a numbered list go back to the clause that introduced the list. */
function hasEnded(open: Open[], entry: Entry): boolean {
  const [holder, item] = [open.at(-2), open.at(-1)];
  const number = item?.entry.number;
  if (!item || !number || item.entry.isHeading || item.entry.title || number.named) return false;
  if (item.entry.block.side || isIndentedUnder(item.entry, entry) || endsWithColon(item.last)) return false;
  const next = entry.upcoming?.entry.number;
  if (next && (stepBetween(number, next) === 1 || isPrefix(number, next))) return false;
  return item.entry.block.kind === "item" || (holder !== undefined && endsWithColon(holder.last));
}
