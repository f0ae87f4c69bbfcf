import { type Head, likeness, pack, type Scale, standardise, unpack } from "./head";

export type Row = { vector: Float32Array; labels: string[] };

const PENALTY = 0.1;

/** Kernel ridge regression of each label, as 1 or 0. It is solved exactly, so the same rows give the same head. */
export function fitHead(rows: Row[]): Head {
  const scale = measureScale(rows.map(({ vector }) => vector));
  const examples = rows.map(({ vector }) => pack(standardise(vector, scale)));
  const lower = factorKernel(examples.map(unpack));
  const weights = [...new Set(rows.flatMap(({ labels }) => labels))].map((label) => {
    const targets = rows.map(({ labels }) => Number(labels.includes(label)));
    return [label, solve(lower, targets).map((weight) => Number(weight.toFixed(3)))];
  });
  return { ...scale, examples, weights: Object.fromEntries(weights) };
}

function measureScale(vectors: Float32Array[]): Scale {
  const average = (of: (vector: Float32Array) => number): number =>
    vectors.reduce((sum, vector) => sum + of(vector), 0) / vectors.length;
  const means = Array.from(vectors[0] ?? [], (_, at) => average((vector) => vector[at] ?? 0));
  const spreads = means.map((mean, at) => Math.sqrt(average((vector) => ((vector[at] ?? 0) - mean) ** 2)) || 1);
  return { means, spreads };
}

/** The Cholesky factor of the examples' likenesses to each other, with the penalty on the diagonal. */
function factorKernel(vectors: Float32Array[]): Float64Array[] {
  const lower: Float64Array[] = [];
  for (const vector of vectors) {
    const likenesses = vectors.slice(0, lower.length).map((other) => likeness(vector, other));
    const row = substitute(lower, likenesses);
    lower.push(Float64Array.of(...row, Math.sqrt(row.reduce((rest, each) => rest - each ** 2, 1 + PENALTY))));
  }
  return lower;
}

/** Solves `lower` × x = `targets`. */
function substitute(lower: Float64Array[], targets: number[]): Float64Array {
  const solved = new Float64Array(lower.length);
  lower.forEach((row, at) => {
    let rest = targets[at] ?? 0;
    for (let before = 0; before < at; before++) rest -= (row[before] ?? 0) * (solved[before] ?? 0);
    solved[at] = rest / (row[at] ?? 1);
  });
  return solved;
}

/** Solves `lower` × its transpose × x = `targets`. */
function solve(lower: Float64Array[], targets: number[]): number[] {
  const solved = substitute(lower, targets);
  for (const row of lower.toReversed()) {
    const at = row.length - 1;
    const value = (solved[at] ?? 0) / (row[at] ?? 1);
    solved[at] = value;
    for (let before = 0; before < at; before++) solved[before] = (solved[before] ?? 0) - value * (row[before] ?? 0);
  }
  return [...solved];
}
