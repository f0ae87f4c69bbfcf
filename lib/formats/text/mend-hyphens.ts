const BROKEN_WORD = /(?<!\p{L})(\p{L}{2,30})([-\u00ad])[ \t]{0,20}\n([ \t]{0,40})(\p{Ll}{2,30})/gu;

/** Pulls a word that was split at a line's end onto the next line, if its hyphen is soft or it is whole elsewhere. */
export function mendHyphens(text: string): string {
  let vocabulary: Set<string> | undefined;
  return text.replace(BROKEN_WORD, (whole, start: string, hyphen: string, margin: string, end: string) => {
    vocabulary ??= new Set(text.toLowerCase().match(/\p{L}{4,60}/gu));
    return hyphen !== "-" || vocabulary.has((start + end).toLowerCase()) ? `\n${margin}${start}${end}` : whole;
  });
}
