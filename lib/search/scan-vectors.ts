import { AppError } from "@/lib/base/errors";
import type { ReadingVectors } from "./load-vectors";
import type { Ranked } from "./passage";
import { asStored } from "./vector-text";

/** The passages with the highest inner product with a vector, best first. */
export function scanVectors(readings: ReadingVectors[], vector: Float32Array, limit: number): Ranked[] {
  const query = asStored(vector);
  const nearest: Ranked[] = [];
  for (const { readingId, passages, values } of readings) {
    if (values.length !== passages.length * query.length)
      throw new AppError("internal", "The question's vector and the index's differ in length.");
    passages.forEach((passage, row) => {
      const score = innerProduct(query, values, row * query.length);
      if (score <= (nearest[limit - 1]?.score ?? -Infinity)) return;
      nearest.splice(nearest.findLastIndex((other) => other.score >= score) + 1, 0, { readingId, passage, score });
      if (nearest.length > limit) nearest.pop();
    });
  }
  return nearest;
}

function innerProduct(query: Float32Array, values: Float32Array, start: number): number {
  let sum = 0;
  for (let at = 0; at < query.length; at++) sum += (query[at] ?? 0) * (values[start + at] ?? 0);
  return sum;
}
