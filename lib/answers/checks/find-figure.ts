import { isSameValue, measureOf } from "./measure";
import { type Figure, plainCode, readFigures } from "./read-figures";

/** Gives a test of whether the text states a figure, however either of them writes it. */
export function figureFinder(text: string): (figure: Figure) => boolean {
  const stated = readFigures(text);
  const words = (text.match(/[A-Za-z\d]+(?:[-‐‑.][A-Za-z\d]+)*/g) ?? []).map(plainCode);
  // A code may be printed with a space in it.
  const codes = new Set(words.flatMap((word, at) => [word, word + (words[at + 1] ?? "")]));
  const digits = text.replace(/(?<=\d)[ ().-]{1,2}(?=\d)/g, "");
  // A telephone number may be grouped in any way.
  const isDialled = ({ unit, readings: [number = ""] }: Figure): boolean =>
    unit === null && /^\d{7,}$/.test(number) && new RegExp(`(?<!\\d)0*${number}(?!\\d)`).test(digits);
  return (figure) =>
    isDialled(figure) ||
    stated.some((other) => agrees(figure, other)) ||
    (figure.kind === "date" && figure.readings.some((date) => isDateInParts(date, stated))) ||
    (figure.kind === "code" && figure.readings.some((code) => codes.has(code)));
}

function agrees(claimed: Figure, stated: Figure): boolean {
  const some = (isSame: (a: string, b: string) => boolean): boolean =>
    claimed.readings.some((a) => stated.readings.some((b) => isSame(a, b)));
  if (claimed.kind === "date") return stated.kind === "date" && some(isPartOfDate);
  // A table of durations writes four hours as 4:00.
  const [, hours, minutes] = (stated.kind === "code" && /^(\d+):(\d\d)$/.exec(stated.readings[0] ?? "")) || [];
  const period = hours && measureOf(claimed);
  if (period && period.kind === "time")
    return [3600 * Number(hours), 60 * Number(minutes), 3600 * Number(hours) + 60 * Number(minutes)].includes(
      period.value,
    );
  if (claimed.kind === "number" && stated.kind !== "number") return claimed.unit === null && some(isNumberIn);
  if (claimed.unit && stated.unit && claimed.unit !== stated.unit) return isConverted(claimed, stated);
  return claimed.kind === stated.kind && some((a, b) => a === b);
}

/** Two weeks are 14 days, and a year is twelve months. A month is no number of days. */
function isConverted(claimed: Figure, stated: Figure): boolean {
  const [a, b] = [measureOf(claimed), measureOf(stated)];
  return a !== null && b !== null && a.kind === b.kind && isSameValue(a.value, b.value);
}

/** "March 2024" agrees with "1 March 2024", and not the other way round. */
function isPartOfDate(claimed: string, stated: string): boolean {
  const parts = stated.split("-");
  return claimed.split("-").every((part, at) => part === "*" || part === parts[at]);
}

/** A text may give the year once, and then only days and months. */
function isDateInParts(date: string, stated: Figure[]): boolean {
  const [year = "", ...rest] = date.split("-");
  const readings = stated.flatMap((figure) => figure.readings);
  return readings.includes(["*", ...rest].join("-")) && readings.some((reading) => reading.split("-")[0] === year);
}

/** The year of a date, or the number of a code that the claim writes with a space. */
function isNumberIn(number: string, dateOrCode: string): boolean {
  return /\d+/.exec(dateOrCode)?.[0] === number;
}
