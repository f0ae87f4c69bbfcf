import { groupBy } from "@/lib/base/collections";
import { sigmoid, weigh } from "@/lib/base/linear-model";
import { byScore, type FusedCandidate } from "@/lib/search/rank/fuse";
import { chooseMatches, type Match, rerank } from "@/lib/search/rank/rerank";
import weights from "@/lib/search/weights.json";
import { percentOf, rounded } from "./fit-stage";
import type { FitCase } from "./load-cases";

export type CaseMatches = { of: FitCase; matches: Match[] };

/**
 * In characters: the budget of `top`, and that of `hit` with and without room for linked clauses. A sigmoid softens
 * each limit, so that a near miss counts partly.
 */
const BUDGETS = [1000, 3000, 4000];
const SOFTNESS = 0.1;
const MOST_MATCHES = 30;
const STEPS = [0.4, 0.2];
/** The least gain in the weighted score for which a step is kept, so that noise moves no weight. */
const LEAST_GAIN = 0.0008;

/** `answers` are the passages, singly or in adjacent pairs, that contain a labelled quote. */
type Trial = { of: FitCase; weight: number; passages: FusedCandidate[]; answers: number[][] };

/**
 * Tunes the fitted weights by coordinate ascent on the benchmark's character budgets. The softmax fit optimises only
 * the first passage, but an answer reads several, and evidence may span two.
 */
export function tuneOrder(found: CaseMatches[]): void {
  const sizes = groupBy(found, ({ of }) => of.set);
  const trials = found.map(({ of, matches }): Trial => {
    const passages = matches.toSorted(byScore).slice(0, MOST_MATCHES);
    return {
      of,
      weight: 1 / (sizes.get(of.set)?.length ?? 1) / sizes.size,
      passages,
      answers: answersIn(passages, of),
    };
  });
  const fitted = structuredClone([weights.fuse, weights.rerank, weights.order]);
  const held = trials.filter(({ of }) => of.fold === 0);
  const before = describe(held);
  tune(trials.filter(({ of }) => of.fold !== 0));
  console.log(
    `order: evidence within each budget, on a third that this step did not see, ${before} before it and ${describe(held)} after`,
  );
  for (const [at, stage] of [weights.fuse, weights.rerank, weights.order].entries()) Object.assign(stage, fitted[at]);
  tune(trials);
  console.log("  Tuned on all:", JSON.stringify([weights.fuse, weights.rerank, weights.order]));
}

function tune(all: Trial[]): void {
  const trials = all.filter(({ answers }) => answers.length);
  const score = (): number =>
    trials.reduce((sum, trial) => {
      const reach = Math.log(reachOf(trial));
      return BUDGETS.reduce(
        (more, budget) => more + trial.weight * sigmoid((Math.log(budget) - reach) / SOFTNESS),
        sum,
      );
    }, 0);
  const stages: Record<string, number>[] = [weights.order, weights.rerank, weights.fuse];
  let best = score();
  for (const step of STEPS)
    for (const stage of stages)
      for (const name of Object.keys(stage))
        for (const direction of [1, -1])
          for (let isGain = true; isGain; ) {
            const last = stage[name] ?? 0;
            stage[name] = rounded(last + direction * step * Math.max(Math.abs(last), 0.4));
            const now = score();
            isGain = now >= best + LEAST_GAIN;
            if (isGain) best = now;
            else stage[name] = last;
          }
}

/** How many characters must be read, in the order that the current weights give, to reach the first evidence. */
function reachOf({ passages, answers }: Trial): number {
  for (const each of passages) each.scores.final = weigh(weights.fuse, each.signals);
  const read = new Map(
    passages.flatMap((each) => (each.scores.rerank === null ? [] : [[each, each.scores.rerank] as const])),
  );
  const seen = new Set<number>();
  let length = 0;
  for (const { number, text } of chooseMatches(rerank(passages.sort(byScore), read))) {
    seen.add(number);
    length += text.length;
    // Evidence seldom runs to the very end of its passage.
    if (answers.some((some) => some.every((each) => seen.has(each)))) return length - text.length / 4;
  }
  return Number.POSITIVE_INFINITY;
}

function answersIn(passages: FusedCandidate[], of: FitCase): number[][] {
  const pairs = passages.flatMap((first) =>
    passages
      .filter(({ number, reading }) => reading === first.reading && number === first.number + 1)
      .map((next) => [first, next]),
  );
  return [...passages.map((each) => [each]), ...pairs]
    .filter((some) =>
      of.isHeldBy(
        some[0]?.reading.readingId ?? "",
        some.map(({ text }) => text),
      ),
    )
    .map((some) => some.map(({ number }) => number));
}

function describe(trials: Trial[]): string {
  const weightOf = (some: Trial[]): number => some.reduce((sum, { weight }) => sum + weight, 0);
  return BUDGETS.map((budget) =>
    percentOf(weightOf(trials.filter((trial) => reachOf(trial) <= budget)), weightOf(trials)),
  ).join(" / ");
}
