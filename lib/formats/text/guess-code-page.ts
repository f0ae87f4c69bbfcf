import { analyse } from "chardet";
import iconv from "iconv-lite";

const WESTERN = ["àâçéèêëîïôùûüœÿ", "äöüßé", "áéíóúñü", "ãõáàâçéêíóôú", "àèéìòù", "åäöæøé", "áéíóúýþæöð", "àçéèíïóòúü"];
const CENTRAL = ["ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíľĺňóôŕšťúýž", "áéíóöőúüű", "čćđšž", "ăâîşţ"];
/** Each code page with the alphabets written in it. The earlier one wins a tie. */
const LATIN_PAGES: [string, string[]][] = [
  ["windows-1252", WESTERN],
  ["macintosh", WESTERN],
  ["windows-1250", CENTRAL],
  ["iso-8859-2", CENTRAL],
  ["windows-1254", ["çğıİöşüâ"]],
  ["windows-1257", ["ąčęėįšųūž", "āčēģīķļņšūž", "äõöüšž"]],
  ["cp850", WESTERN],
];
const SIGNS = /[£€¥¢§°©®™±×÷µ²³½¼¾ºª«»„“”‚‘•·†]|[¿¡](?=\p{L}|$)/gu;
const JOINERS = /[’´–—…\u00a0\u00ad]/g;
const MOST_WORDS = 600;

/**
 * Names the encoding of text that is not Unicode. Statistics need more than the one "£" of a short English file,
 * so the Latin code pages are tried first, by whether they spell words of any one language.
 */
export function guessCodePage(bytes: Uint8Array, likeliest = "windows-1252"): string {
  const words = foreignWords(bytes);
  const sample = Buffer.from(words.join(" "), "latin1");
  let best = { encoding: likeliest, share: 0 };
  for (const [encoding, alphabets] of LATIN_PAGES) {
    const decoded = iconv.decode(sample, encoding).split(" ");
    for (const alphabet of alphabets) {
      const share = decoded.filter((word) => isSpelledIn(word, alphabet)).length / decoded.length;
      if (share > best.share || (share === best.share && encoding === likeliest)) best = { encoding, share };
    }
  }
  if (best.share >= 0.6) return best.encoding;
  if (isCommonChinese(sample)) return "gb18030";
  const candidates = [...analyse(sample).map(({ name }) => String(name)), "cp866"];
  const match = candidates.find((name) => {
    if (/^(?:UTF|ASCII|ISO-8859-[129]$|windows-125[0247])/.test(name) || !iconv.encodingExists(name)) return false;
    return readsAsOneScript(iconv.decode(sample, name));
  });
  return match ?? best.encoding;
}

/** A few words are too few for statistics. GBK keeps its common characters in rows that go on past Korean's. */
function isCommonChinese(sample: Buffer): boolean {
  const characters = sample.toString("latin1").match(/[\x81-\xff][\s\S]?/g) ?? [];
  const common = characters.filter((pair) => /^[\xa1\xa3\xb0-\xd7][\xa1-\xfe]$/.test(pair));
  return common.length >= 0.97 * characters.length && common.some((pair) => pair >= "\xc9");
}

/** The first words that have a byte above ASCII, each byte as one character. */
function foreignWords(bytes: Uint8Array): string[] {
  const words: string[] = [];
  const inWord = (byte = 0): boolean => byte >= 0x40 && byte !== 0x7f;
  for (let at = 0; at < bytes.length && words.length < MOST_WORDS; at++) {
    if ((bytes[at] ?? 0) < 0x80) continue;
    let start = at;
    while (at - start < 40 && inWord(bytes[start - 1])) start--;
    while (inWord(bytes[at])) at++;
    words.push(Buffer.from(bytes.subarray(start, Math.min(at, start + 400))).toString("latin1"));
  }
  return words;
}

function isSpelledIn(word: string, alphabet: string): boolean {
  const marked = word.replace(SIGNS, "\n").replace(JOINERS, " ");
  if (/\p{L}\n+\p{L}|\n{3}/u.test(marked) || /[‚„]$/.test(word)) return false;
  return marked.split(/[\s@[-`{-~]/).every((part) => {
    const foreign = part.replace(/[a-z]/gi, "");
    if (!foreign) return true;
    if (foreign === part) return /^(?:[àèéáóíåöøő]|[àéí]?[şţ]î|üç|öç)$/i.test(part);
    const oddCase = /\p{Ll}(?![A-Z])\p{Lu}|(?![a-zß])\p{Ll}\p{Lu}|^(?![A-Z])\p{Lu}\p{Lu}\p{Ll}/u.test(part);
    return (
      !oddCase && [...foreign].every((letter) => alphabet.includes(letter) || alphabet.includes(letter.toLowerCase()))
    );
  });
}

/** A wrong code page leaves holes, half-width kana, or capitals and signs inside words. */
function readsAsOneScript(text: string): boolean {
  const faults =
    text.match(
      /[\ufffd\p{Co}\p{Cc}\uff61-\uff9f]|\p{Ll}(?![A-Z])\p{Lu}|[a-z]\p{sc=Cyrillic}|[\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Hebrew}\p{sc=Arabic}][\p{S}«]|[\u2500-\u259f]/gu,
    ) ?? [];
  return faults.length <= text.length / 100;
}
