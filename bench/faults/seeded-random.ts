import { createHash } from "node:crypto";

/** From 0 up to, but not, `limit`. */
export type Random = (limit: number) => number;

/** Each purpose has a sequence of its own, so that the order of the kills does not depend on how the uploads went. */
export function seededRandom(seed: number, purpose: string): Random {
  let drawn = 0;
  return (limit) => createHash("sha256").update(`${seed} ${purpose} ${drawn++}`).digest().readUInt32BE() % limit;
}
