/** A spreadsheet skips spaces and unseen characters before a formula's first sign, and some take its full-width form. */
const FORMULA = /^'*(?:[\s\p{Cc}\p{Cf}]*[=+\-@＝＋－＠﹦﹢﹣﹫]|[\t\r\n])/u;
/** It would drop the zeros of "00123", and round a long id to "1.23E+15". */
const ALTERED_NUMBER = /^'*(?:0\d+|\d{12,}|\d+e\d+)$/i;

function needsGuard(text: string): boolean {
  return FORMULA.test(text) || ALTERED_NUMBER.test(text);
}

/** An apostrophe before text that a spreadsheet would run or alter. */
export function guardCell(text: string): string {
  return needsGuard(text) ? `'${text}` : text;
}

/** Undoes `guardCell`, so that a file written here can be corrected and imported. */
export function unguardCell(text: string): string {
  return text.startsWith("'") && needsGuard(text) ? text.slice(1) : text;
}
