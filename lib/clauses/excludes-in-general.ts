import type { Clause } from "./clause";
import { optionalHeading } from "./optional-heading";
import { withoutNumber } from "./read-number";
import { readStance } from "./read-stance";

const GENERAL =
  /\bgeneral excl|(?:allgemeine|generelle)n? ausschlüsse|exclusions (?:générales|communes)|exclusiones generales|责任免除/iu;

type Placed = Pick<Clause, "path" | "stance">;

/**
 * Whether a clause is one of the general exclusions over some cover: its chapter says so, or is a chapter of exclusions
 * beside the one that holds the cover. An add-on's exclusions reach no further than the add-on.
 */
export function excludesInGeneral(exclusion: Placed, cover: Placed): boolean {
  if (exclusion.stance !== "excluded" || cover.stance === "excluded") return false;
  const addOn = optionalHeading(exclusion.path);
  if (addOn && !cover.path.includes(addOn)) return false;
  const apart = exclusion.path.filter((heading, depth) => heading !== cover.path[depth]);
  return apart.some((heading) => GENERAL.test(heading)) || readStance(withoutNumber(apart[0] ?? "")) === "excluded";
}
