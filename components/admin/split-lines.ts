/** A list typed one entry a line. Lines part the entries, because a name may hold a comma. */
export function splitLines(text: string): string[] {
  return text
    .split(/[\r\n]/)
    .map((line) => line.trim())
    .filter(Boolean);
}
