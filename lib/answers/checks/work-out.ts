import { isSameValue, type Measure, measureOf } from "./measure";
import type { Figure } from "./read-figures";

/** Of each side's figures. Among more than this, some sum fits any figure by chance. */
const MOST_OPERANDS = 8;
const DAY_SECONDS = 86_400;

type Operands = {
  /** The customer's. */
  given: Figure[];
  /** The clauses'. */
  stated: Figure[];
  /** Whether the result is a sum that is paid out, which what is left of an allowance is not. */
  isPayout: boolean;
};

/**
 * Whether a figure follows from the customer's and the clauses' own: theirs less an excess, with or without a limit, a
 * percentage of theirs, a rate times their count, what is left of an allowance, or their date and a period.
 */
export function isWorkedOut(result: Figure, operands: Operands): boolean {
  if (result.kind === "date") return isDeadline(result, operands);
  // "You lose 20 of them" leaves its unit to the question.
  const units = result.unit ? [result.unit] : [...new Set(operands.given.map(({ unit }) => unit))];
  return units.some((unit) => {
    const wanted = measureOf({ ...result, unit });
    return (
      wanted !== null &&
      wanted.value > 0 &&
      outcomesOf(wanted, operands).some((value) => isSameValue(value, wanted.value))
    );
  });
}

function outcomesOf({ kind }: Measure, { given, stated, isPayout }: Operands): number[] {
  const shares = valuesOf(stated, "%");
  if (kind === "%") return shares.map((share) => 100 - share);
  const own = [...new Set([...valuesOf(given, kind), ...valuesOf(given, null)])];
  const sums = kind === null ? [] : valuesOf(stated, kind);
  const counts = given
    .flatMap((figure) => (measureOf(figure)?.kind === kind ? [] : Number(figure.readings[0])))
    .slice(0, MOST_OPERANDS);
  const total = own.length > 1 ? [own.reduce((sum, value) => sum + value)] : [];
  const fromAmounts = [...own, ...total].flatMap((amount) => [
    ...(isPayout ? [] : sums.map((allowance) => allowance - amount)),
    ...shares.flatMap((share) => [(amount * share) / 100, amount - (amount * share) / 100]),
    ...sums.flatMap((excess) => [amount, ...sums.filter((limit) => limit < amount)].map((paid) => paid - excess)),
  ]);
  return [...total, ...fromAmounts, ...sums.flatMap((rate) => counts.map((count) => rate * count))];
}

function valuesOf(figures: Figure[], kind: Measure["kind"]): number[] {
  const values = figures
    .flatMap((figure) => measureOf(figure) ?? [])
    .flatMap((each) => (each.kind === kind ? each.value : []));
  return [...new Set(values)].slice(0, MOST_OPERANDS);
}

function isDeadline(result: Figure, { given, stated }: Operands): boolean {
  const starts = given.flatMap(({ kind, readings }) => (kind === "date" ? readings : [])).slice(0, MOST_OPERANDS);
  const steps = [
    ...valuesOf(stated, "time").map((seconds) => [0, seconds / DAY_SECONDS]),
    ...valuesOf(stated, "months").map((months) => [months, 0]),
  ];
  return starts.some((start) => {
    const [year, month = 1, day = 1] = start.split("-").map(Number);
    return steps.some(([months = 0, days = 0]) => {
      // A month after 31 January is the last day of February.
      const lastDay = new Date(Date.UTC(year || 2001, month + months, 0)).getUTCDate();
      const end = new Date(Date.UTC(year || 2001, month - 1 + months, Math.min(day, lastDay) + days));
      const parts = [end.getUTCFullYear(), end.getUTCMonth() + 1, end.getUTCDate()].map(String);
      return result.readings.some((reading) =>
        reading.split("-").every((part, at) => part === "*" || part === parts[at]),
      );
    });
  });
}
