import { isUtf8 } from "node:buffer";
import iconv from "iconv-lite";
import { guessCodePage } from "./guess-code-page";
import { guessWideEncoding } from "./guess-wide-encoding";

const UTF8_SEQUENCE = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;

const TERMINAL_COLOUR = /(?!\s)\p{Cc}\[[\d;]{0,20}m/gu;

/** Text in any encoding, with "\n" for every line ending. A declared encoding counts only where UTF-8 does not fit. */
export function decodeText(bytes: Uint8Array, declared?: string): string {
  return decode(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength), declared)
    .replaceAll("\0", "")
    .replace(TERMINAL_COLOUR, "")
    .replaceAll("\ufeff", "")
    .replace(/\r\r\n|\r\n?|[\u0085\u2028\u2029]/g, "\n");
}

function decode(bytes: Buffer, declared?: string): string {
  const wide = guessWideEncoding(bytes);
  if (wide) return iconv.decode(bytes, wide);
  if (isUtf8(bytes)) return bytes.toString("utf8");
  if (isMostlyUtf8(bytes)) return decodeMixed(bytes);
  // Pages that say Latin-1 or ASCII are in Windows-1252, which the guess prefers anyway.
  const trusted = declared && !/utf|ascii|8859-1$|latin-?1$/i.test(declared) && iconv.encodingExists(declared);
  return iconv.decode(bytes, trusted ? declared : guessCodePage(bytes));
}

function isMostlyUtf8(bytes: Buffer): boolean {
  let lead = 0;
  let seen = 0;
  for (const [sequence] of bytes.toString("latin1").matchAll(UTF8_SEQUENCE)) {
    lead += sequence.length > 1 ? 1 : -1;
    if (++seen === 5000) break;
  }
  // In a few characters of Chinese or Japanese, some byte pairs are UTF-8 by chance.
  return lead > seen / 2 || (lead >= 0 && seen < bytes.length / 20);
}

/** UTF-8 with a stretch pasted in from a Windows program, or cut in the middle of a character. */
function decodeMixed(bytes: Buffer): string {
  return bytes.toString("latin1").replace(UTF8_SEQUENCE, (sequence) => {
    return iconv.decode(Buffer.from(sequence, "latin1"), sequence.length > 1 ? "utf8" : "windows-1252");
  });
}
