import type { SmallTalk } from "@/lib/answers/own-words";

/** Thanks come first, so that "Hi, thanks" is taken for thanks. */
const PHRASES: [phrases: string, kind: SmallTalk, language: string][] = [
  ["(?:many )?thanks?(?: you)?|thx|cheers", "thanks", "en"],
  ["(?:vielen )?danke?(?: schön| sehr)?|dankeschön", "thanks", "de"],
  ["merci(?: beaucoup)?", "thanks", "fr"],
  ["(?:muchas )?gracias", "thanks", "es"],
  ["谢谢你?|多谢", "thanks", "zh"],
  ["(?:good ?)?bye|see you", "goodbye", "en"],
  ["hi|hello|hey|hiya|good (?:morning|afternoon|evening|day)", "greeting", "en"],
  ["hallo|guten (?:morgen|tag|abend)", "greeting", "de"],
  ["bonjour|bonsoir|salut", "greeting", "fr"],
  ["hola|buenos días|buenas(?: tardes| noches)?", "greeting", "es"],
  ["[你您]好", "greeting", "zh"],
];

const FILLERS =
  "ok|okay|great|perfect|there|again|a lot|(?:so|very) much|for (?:your|the) help|how are you|" +
  "that(?: s| is| was)? (?:all|great|helps|helpful)";
const ANY_PHRASE = new RegExp(` (?:${[...PHRASES.map(([phrases]) => phrases), FILLERS].join("|")})(?= )`, "gu");

/** What a message is that only greets or thanks. Null when it says anything else. */
export function readSmallTalk(message: string): { kind: SmallTalk; language: string } | null {
  const words = ` ${(message.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(" ")} `;
  if (words.replace(ANY_PHRASE, "").trim()) return null;
  const found = PHRASES.find(([phrases]) => new RegExp(` (?:${phrases}) `, "u").test(words));
  return found ? { kind: found[1], language: found[2] } : null;
}
