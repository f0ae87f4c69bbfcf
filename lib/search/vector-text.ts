import { toSql } from "pgvector";

/** pgvector's text form. Five decimals are more than a halfvec keeps, and a third of the text of a full float. */
export function vectorText(vector: Float32Array): string {
  return String(toSql(Array.from(vector, (value) => Math.round(value * 1e5) / 1e5)));
}
