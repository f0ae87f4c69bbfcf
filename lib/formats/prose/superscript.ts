/** Keeps raised digits raised, so that a footnote mark after "£500" does not make it "£5001". */
export function superscript(text: string): string {
  return /^[\d, ]+$/.test(text) ? raiseDigits(text) : text;
}

export function raiseDigits(text: string): string {
  return text.replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹".charAt(Number(digit)));
}
