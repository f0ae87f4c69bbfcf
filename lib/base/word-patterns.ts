import { cleanText } from "./clean-text";

const MOST_WORDS = 8;

function plain(letter: string): string {
  return letter.normalize("NFD").charAt(0).toUpperCase().toLowerCase();
}

/** Each plain Latin, Greek or Cyrillic letter with all its forms: "e" gives "EeÈÉÊË…". */
const FORMS = new Map<string, string>([
  ["'", "'’"],
  ["’", "'’"],
]);
for (const [first, last] of [
  [0x41, 0x24f],
  [0x370, 0x4ff],
  [0x1e00, 0x1eff],
] as const) {
  for (let code = first; code <= last; code++) {
    const letter = String.fromCharCode(code);
    if (/\p{L}/u.test(letter)) FORMS.set(plain(letter), (FORMS.get(plain(letter)) ?? "") + letter);
  }
}

/**
 * A regular expression for PostgreSQL's `~` for each word of a search, which finds it whatever its case and accents.
 * The forms are spelt out, because what the database takes for upper case depends on its locale.
 */
export function wordPatterns(search: string): string[] {
  const words = cleanText(search).normalize("NFC").split(/\s+/).filter(Boolean).slice(0, MOST_WORDS);
  return words.map((word) => Array.from(word, patternOf).join(""));
}

function patternOf(character: string): string {
  const forms = FORMS.get(plain(character));
  if (forms) return `[${forms}]`;
  return /[!-/:-@[-`{-~]/.test(character) ? `\\${character}` : character;
}
