const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}";
const LETTER = `(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}\\p{Cf}])`;
const WORD = new RegExp(`\\s*(?:\\p{Sc}?${LETTER}+(?:(?:['’-]|(?<=\\d)[.,](?=\\d))${LETTER}+)*|\\S)`, "gu");

/**
 * Words, amounts and marks, each with the space before it, so that they join up to the text again.
 * In a script without spaces each character stands alone.
 */
export function splitWords(text: string): string[] {
  return text.match(WORD) ?? [];
}

const BARE_WORD = new RegExp(`${LETTER}+|[${UNSPACED}]`, "gu");

/** The words of a text in lower case, without spaces or marks. */
export function bareWords(text: string): string[] {
  return text.toLowerCase().match(/[\u0080-\uFFFF]/.test(text) ? BARE_WORD : /[a-z\d]+/g) ?? [];
}
