import { isSameValue, type Measure } from "./measure";

/**
 * Whether a figure follows from one of the customer's and the clauses' own: theirs less an excess, with or without a
 * limit before or after, a percentage of theirs, or what is left of a period or an allowance.
 */
export function isWorkedOut(result: Measure, given: Measure[], stated: Measure[]): boolean {
  const fits = ({ kind }: Measure): boolean => kind === result.kind || kind === null;
  const own = given.filter(fits).map(({ value }) => value);
  const sums = stated.filter((each) => each.kind !== null && fits(each)).map(({ value }) => value);
  const shares = stated.filter(({ kind }) => kind === "%").map(({ value }) => value / 100);
  const totals = own.length > 1 ? [...own, own.reduce((sum, value) => sum + value)] : own;
  const outcomes = totals.flatMap((amount) => [
    amount,
    ...sums.map((limit) => limit - amount),
    ...shares.flatMap((share) => [amount * share, amount * (1 - share)]),
    ...sums.flatMap((excess) => [amount, ...sums.filter((limit) => limit < amount)].map((paid) => paid - excess)),
  ]);
  return result.value > 0 && outcomes.some((value) => isSameValue(value, result.value));
}
