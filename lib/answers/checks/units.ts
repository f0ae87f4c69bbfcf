/** The unit of a number that names a page, a clause or a step. */
export const PLACE = "place";

const UNITS = Object.entries({
  "£": "£|gbp|pounds?",
  $: "\\$|usd|aud|cad|nzd|dollars?",
  "€": "€|eur|euros?",
  "₹": "₹|inr|rs\\.?|rupees?",
  "¥": "¥|元|円|cny|jpy|yuan|yen",
  chf: "chf|francs?",
  "%": "%|per ?cent|prozent|pour cent|por ciento",
  second: "seconds?|secs?|sekunden?|secondes?|segundos?|秒",
  minute: "minutes?|mins?|minuten|minutos?|分钟",
  hour: "hours?|hrs?|stunden?|heures?|horas?|小时",
  day: "days?|tag(?:en?)?|jours?|días?|天|日",
  week: "weeks?|wochen?|semaines?|semanas?|周",
  month: "months?|monat(?:en?)?|mois|mes(?:es)?|个月",
  year: "years?|jahr(?:en?)?|ans|années?|años?|年",
  mm: "mm|millimet(?:re|er)s?",
  cm: "cm|centimet(?:re|er)s?",
  m: "m|met(?:re|er)s?",
  kmh: "km/h|kph",
  km: "km|kilomet(?:re|er)s?",
  mph: "mph|miles (?:per|an) hour",
  mile: "miles?",
  kg: "kg|kilo(?:gram)?s?",
  lb: "lbs?",
  g: "g|grams?",
  litre: "l|lit(?:re|er)s?",
  celsius: "[°º] ?c|degrees c(?:elsius)?",
  fahrenheit: "[°º] ?f|degrees f(?:ahrenheit)?",
}).map(([unit, names]) => ({
  unit,
  spelledOut: new RegExp(`(?:\\p{sc=Latin} |[一二两三四五六七八九十百千万半])(?:${names})(?!\\p{sc=Latin})`, "iu"),
  before: /^[£$€₹¥]|chf/.test(unit) ? new RegExp(`(?:${names})(?<!\\p{L}{4}) ?$`, "iu") : null,
  after: new RegExp(
    `^(?: ?(?:[-–~]|to|or) ?\\d+)?\\)?[ -]?(?:(?:consecutive|calendar|working|business|full) )?(?:${names})(?![\\p{sc=Latin}\\d])`,
    "iu",
  ),
}));

/** The unit of a number, from the words on either side. The first number of a range has the second's. */
export function unitAround(before: string, after: string): string | null {
  const found = UNITS.find((each) => each.before?.test(before)) ?? UNITS.find((each) => each.after.test(after));
  return found?.unit ?? null;
}

/** The units of time that stand after a word, which may be a number, and not after digits. */
export function spelledOutUnits(text: string): string[] {
  return UNITS.filter(
    ({ unit, spelledOut }) => /^(?:hour|day|week|month|year)$/.test(unit) && spelledOut.test(text),
  ).map(({ unit }) => unit);
}
