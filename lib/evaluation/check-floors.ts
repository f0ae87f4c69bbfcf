import { AppError } from "@/lib/base/errors";
import { percent } from "./format-report";
import { MEASURES, type Means } from "./measures";

const NAMES = [...MEASURES, "abstention"] as const;

type Floor = { measure: keyof Means; least: number };

/** Reads "hit=90". */
export function readFloor(text: string): Floor {
  const [, name, figure] = /^(\w+)=(\d+(?:\.\d+)?)%?$/.exec(text) ?? [];
  const measure = NAMES.find((each) => each === name);
  if (measure && Number(figure) <= 100) return { measure, least: Number(figure) };
  const form = `a measure and a percentage, such as hit=90. The measures are ${NAMES.join(", ")}`;
  throw new AppError("invalid_request", `"${text}" is not ${form}.`);
}

/** A sentence for each floor that the means, as they are printed, do not reach. */
export function checkFloors(means: Means, floors: Floor[]): string[] {
  return floors.flatMap(({ measure, least }) => {
    if (means[measure] === undefined) return `${measure} has a floor of ${least}, and no question measured it.`;
    const mean = percent(means[measure]);
    return Number(mean) < least ? `${measure} is ${mean}, under its floor of ${least}.` : [];
  });
}
