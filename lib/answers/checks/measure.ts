import type { Figure } from "./read-figures";

/** A number in the smallest unit of its kind, so that "two weeks" can be set beside "30 days". */
export type Measure = { kind: string | null; value: number };

const DAY = 86_400;
const FACTORS: Record<string, [kind: string, factor: number]> = {
  second: ["time", 1],
  minute: ["time", 60],
  hour: ["time", 3600],
  day: ["time", DAY],
  week: ["time", 7 * DAY],
  month: ["months", 1],
  year: ["months", 12],
  mm: ["length", 1],
  cm: ["length", 10],
  m: ["length", 1000],
  km: ["length", 1e6],
};

export function measureOf({ kind, readings: [reading], unit }: Figure): Measure | null {
  if (kind !== "number" || Number.isNaN(Number(reading))) return null;
  const [family, factor] = FACTORS[unit ?? ""] ?? [unit, 1];
  return { kind: family, value: Number(reading) * factor };
}

/** Equal but for rounding to a hundredth. */
export function isSameValue(a: number, b: number): boolean {
  return Math.abs(a - b) < 0.0051;
}

/** The sign of `a` less `b`. Null when they measure different things, or when it depends on the length of a month. */
export function compareMeasures(a: Measure, b: Measure): number | null {
  if (a.kind === b.kind) return Math.sign(a.value - b.value);
  if (a.kind === "time" && b.kind === "months") {
    if (a.value < b.value * 28 * DAY) return -1;
    return a.value > b.value * 31 * DAY ? 1 : null;
  }
  const turned = a.kind === "months" && b.kind === "time" ? compareMeasures(b, a) : null;
  return turned && -turned;
}
