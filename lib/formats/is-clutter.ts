const CLUTTER = /(?:^|\/)(?:__MACOSX\/|\.|~\$|(?:thumbs\.db|desktop\.ini|Icon\r?)$)|\/$/i;

/** A ZIP's entry for a folder, or what macOS, Windows and Office leave beside people's files. */
export function isClutter(path: string): boolean {
  return CLUTTER.test(path);
}
