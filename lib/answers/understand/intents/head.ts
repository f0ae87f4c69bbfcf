import { unitVector } from "@/lib/models/unit-vector";

/** Each dimension's mean and standard deviation over the examples. */
export type Scale = { means: number[]; spreads: number[] };

/**
 * A kernel classifier. `examples` are standardised vectors, as bytes in base64, and each label has a weight for each
 * example. A label's score is the sum of those weights, each times the message's likeness to that example.
 */
export type Head = Scale & { examples: string[]; weights: Record<string, number[]> };

/** Gives each label's score, which is roughly its probability. */
export type Scorer = (vector: Float32Array) => Record<string, number>;

/** How fast likeness falls with the cosine. */
const SHARPNESS = 1.5;

export function openHead(head: Head): Scorer {
  const examples = head.examples.map(unpack);
  return (vector) => {
    const message = unitVector(standardise(vector, head));
    const near = examples.map((example) => likeness(example, message));
    const scoreOf = (weights: number[]): number => weights.reduce((sum, each, at) => sum + each * (near[at] ?? 0), 0);
    return Object.fromEntries(Object.entries(head.weights).map(([label, weights]) => [label, scoreOf(weights)]));
  };
}

export function standardise(vector: Float32Array, { means, spreads }: Scale): Float32Array {
  return vector.map((value, at) => (value - (means[at] ?? 0)) / (spreads[at] ?? 1));
}

/** The Gaussian (RBF) kernel of two unit vectors. */
export function likeness(left: Float32Array, right: Float32Array): number {
  let cosine = 0;
  for (let at = 0; at < left.length; at++) cosine += (left[at] ?? 0) * (right[at] ?? 0);
  return Math.exp(SHARPNESS * (cosine - 1));
}

/** Keeps only the vector's direction. */
export function pack(vector: Float32Array): string {
  const largest = Math.max(...vector.map(Math.abs));
  return Buffer.from(Int8Array.from(vector, (value) => Math.round((127 * value) / largest)).buffer).toString("base64");
}

export function unpack(packed: string): Float32Array {
  return unitVector(Float32Array.from(new Int8Array(Buffer.from(packed, "base64"))));
}
