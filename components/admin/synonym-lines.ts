import { splitLines } from "./split-lines";

/** A set a line, with commas between its words. */
export function parseSynonyms(text: string): string[][] {
  return splitLines(text).map((line) => splitLines(line.replace(/[,，、]/g, "\n")));
}

export function formatSynonyms(sets: string[][]): string {
  return sets.map((set) => set.join(", ")).join("\n");
}
