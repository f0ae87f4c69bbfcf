import { splitLines } from "@/components/admin/split-lines";

/** A phrase in double quotes, in which a quote is doubled, or else all up to the next comma. */
const PHRASE = /\s*"((?:[^"]|"")*)"\s*(?=[,，、]|$)|([^,，、]+)/g;

/** A set a line, with commas between its phrases. A phrase that holds a comma is quoted, as in CSV. */
export function parseSynonyms(text: string): string[][] {
  return splitLines(text).map((line) =>
    [...line.matchAll(PHRASE)].map(([bare, quoted]) => (quoted?.replaceAll('""', '"') ?? bare).trim()).filter(Boolean),
  );
}

export function formatSynonyms(sets: string[][]): string {
  const quote = (phrase: string): string => (/[,，、]|^"/.test(phrase) ? `"${phrase.replaceAll('"', '""')}"` : phrase);
  return sets.map((set) => set.map(quote).join(", ")).join("\n");
}
