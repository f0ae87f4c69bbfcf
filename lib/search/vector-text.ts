import { toSql } from "pgvector";
import { roundToHalf } from "./half-floats";

/** pgvector's text form. Five decimals are more than a halfvec keeps, and a third of the text of a full float. */
export function vectorText(vector: Float32Array): string {
  return String(toSql(Array.from(vector, toFiveDecimals)));
}

/** The values that the database makes of `vectorText`, so that a scan in this process ranks as one there does. */
export function asStored(vector: Float32Array): Float32Array {
  return vector.map((value) => roundToHalf(Math.fround(toFiveDecimals(value))));
}

function toFiveDecimals(value: number): number {
  return Math.round(value * 1e5) / 1e5;
}
