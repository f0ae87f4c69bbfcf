import type { Side } from "@/lib/formats/block";
import type { Entry, Open } from "./entry";
import { placeEntry } from "./place-entry";

type Placement = { depth: number; mayJoin: boolean };

/** Returns a function that places entries one after another, and keeps each covered / not-covered row together. */
export function placeBySides(): (open: Open[], entry: Entry) => Placement {
  let previous: Side | undefined;
  /** The depth of the row's peril: the innermost clause that holds all of its covered side. */
  let peril = 0;
  return (open, entry) => {
    const { side, layer } = entry.block;
    if (layer) return { depth: open.length, mayJoin: false };
    const isSameRow = side !== undefined && side.row === previous?.row;
    const isSameCell = side?.stance === previous?.stance && side?.row === previous?.row;
    previous = side;
    if (side?.stance === "excluded") {
      if (!isSameRow) peril = outsideRows(open);
      peril = Math.min(peril, open.length);
      const depth = peril + (isSameCell ? placeEntry(open.slice(peril), entry) : 0);
      return { depth, mayJoin: depth > peril };
    }
    const depth = placeEntry(isSameCell ? open : open.slice(0, stillOpen(open, entry)), entry);
    if (side) peril = isSameRow ? Math.min(peril, depth) : depth + 1;
    return { depth, mayJoin: isSameCell };
  };
}

function outsideRows(open: Open[]): number {
  const first = open.findIndex(({ entry }) => entry.block.side);
  return first < 0 ? open.length : first;
}

/** A new row closes the one before it, whose number it may still go on from. */
function stillOpen(open: Open[], entry: Entry): number {
  if (!entry.number) return outsideRows(open);
  const first = open.findIndex(
    ({ entry: { block, number } }) => block.side && (block.side.stance === "excluded" || !number),
  );
  return first < 0 ? open.length : first;
}
