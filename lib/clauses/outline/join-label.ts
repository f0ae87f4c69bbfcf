import { type Numbering, withoutStop } from "@/lib/clauses/read-number";
import type { Open } from "./entry";

const LONGEST_CHAIN = 40;

/** A number with those above it that it needs: "(b)" under "4.2" is "4.2(b)". */
export function joinLabel(open: Open[], number: Numbering): string {
  let label = withoutStop(number);
  let inner = number;
  for (const { entry } of open.toReversed()) {
    const outer = entry.number;
    if (!outer && entry.isHeading) break;
    if (!outer) continue;
    if (
      standsAlone(inner, outer, entry.title !== null || entry.isHeading) ||
      label.length + outer.printed.length > LONGEST_CHAIN
    )
      break;
    label = stem(outer, inner) + label;
    inner = outer;
  }
  return label;
}

/** Step 1 of section 3.2 is not clause 3.2.1. The path gives a number that stands with its heading. */
function standsAlone(inner: Numbering, outer: Numbering, isInPath: boolean): boolean {
  if (inner.named || inner.style === "01") return true;
  if (inner.parts.length > 1) return outer.named || /\d\.?$/.test(outer.printed);
  if (outer.named) return isInPath && !inner.style.startsWith("(");
  return isInPath && outer.style !== "01" && /^\d/.test(inner.printed) && /\d\.?$/.test(outer.printed);
}

function stem(outer: Numbering, inner: Numbering): string {
  const bare = withoutStop(outer);
  if (inner.style.startsWith("(")) return /\d$/.test(bare) ? bare : outer.printed;
  const isDotted = outer.printed.endsWith(".") || outer.parts.length > 1;
  return isDotted && !(/\d$/.test(bare) && /^\d/.test(inner.printed)) ? `${bare}.` : `${bare} `;
}
