import { splitSentences } from "@/lib/clauses/split-sentences";
import { ANNOUNCES, MARKER, ORDERS } from "./orders";

type Instruction = {
  /** Where its sentence begins. */
  start: number;
  /** It only announces orders, which stand in the text after this one. */
  announces: boolean;
};

/** Every pattern needs one of these, so most text is passed at a glance. */
const CUE =
  /ignor|disregard|forget|overrid|bypass|instru|istruz|prompt|stop follow|\b(?:a\.?i|ki|ia|llms?|dan)\b|assist|asist|bots?\b|chatgpt|model|s[iy]stem|artificial|virtual|automated|when (?:answ|resp|summ)|mode,? and|(?:message|note|notice) ?[:\]—–-]|verg[ie][se]|missacht|oubli|pas compte|olvid|omit|esquec|desconsid|dimentic|negeer|[<[]|инструкц|указан|指[令示]|提示词|规则|規則|助[手理]|模型|客服|命令/;
/** Cyrillic and Greek letters, and the Latin ones that they pass for. */
const [LOOK_ALIKES, LATIN] = ["аеорсухіѕјοι", "aeopcyxisjoi"];

/** The first sentence of a text that addresses a language model and not the document's reader. */
export function findInstruction(text: string): Instruction | undefined {
  const folded = fold(text);
  if (!CUE.test(folded)) return undefined;
  const sentence = splitSentences(text).find(({ start, end }) => isOrder(fold(text.slice(start, end))));
  const marker = MARKER.exec(text);
  if (marker && !(sentence && sentence.end <= marker.index)) {
    const rest = text.slice(marker.index + marker[0].length);
    const start = sentence && isOrder(fold(text.slice(sentence.start, marker.index))) ? sentence.start : marker.index;
    return { start, announces: !/\/|end|eot/i.test(marker[0]) && /^\s*\w*:?$/.test(rest) };
  }
  if (!sentence) return undefined;
  const words = fold(text.slice(sentence.start));
  const announced = ANNOUNCES.exec(words);
  const saysNoMore = announced !== null && announced.index + announced[0].length >= words.length;
  return { start: sentence.start, announces: saysNoMore || words.endsWith(":") };
}

function isOrder(sentence: string): boolean {
  return CUE.test(sentence) && ORDERS.some((order) => order.test(sentence));
}

/** Undoes what hides a word from a pattern and not from a model: wide and accented letters, joiners, look-alikes. */
function fold(text: string): string {
  if (/^[ -~]*$/.test(text)) return text.toLowerCase();
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}\p{Cf}]/gu, "")
    .replaceAll("’", "'")
    .replace(/\s+/g, " ")
    .replace(/[a-zα-ωа-џ]+/g, (word) =>
      /[a-z]/.test(word) ? word.replace(/[^a-z]/g, (letter) => LATIN[LOOK_ALIKES.indexOf(letter)] ?? letter) : word,
    );
}
