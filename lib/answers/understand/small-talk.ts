/** Thanks come first, so that "Hi, thanks" is taken for thanks. */
const REPLIES: [phrases: string, reply: string][] = [
  ["(?:many )?thanks?(?: you)?|thx|cheers", "You're welcome. Ask again whenever you like."],
  ["(?:vielen )?danke?(?: schön| sehr)?|dankeschön", "Gern geschehen."],
  ["merci(?: beaucoup)?", "Avec plaisir."],
  ["(?:muchas )?gracias", "De nada."],
  ["谢谢你?|多谢", "不客气。"],
  ["(?:good ?)?bye|see you", "Goodbye."],
  ["hi|hello|hey|hiya|good (?:morning|afternoon|evening|day)", "Hello. What would you like to know?"],
  ["hallo|guten (?:morgen|tag|abend)", "Guten Tag. Was möchten Sie wissen?"],
  ["bonjour|bonsoir|salut", "Bonjour. Que souhaitez-vous savoir ?"],
  ["hola|buenos días|buenas(?: tardes| noches)?", "Hola. ¿Qué desea saber?"],
  ["[你您]好", "您好，请问您想了解什么？"],
];

const FILLERS =
  "ok|okay|great|perfect|there|again|a lot|(?:so|very) much|for (?:your|the) help|how are you|" +
  "that(?: s| is| was)? (?:all|great|helps|helpful)";
const ANY_PHRASE = new RegExp(` (?:${[...REPLIES.map(([phrases]) => phrases), FILLERS].join("|")})(?= )`, "gu");

/** The reply to a message that is only a greeting or thanks. Null when it says anything else. */
export function replyToSmallTalk(message: string): string | null {
  const words = ` ${
    message
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join(" ") ?? ""
  } `;
  if (words.replace(ANY_PHRASE, "").trim()) return null;
  return REPLIES.find(([phrases]) => new RegExp(` (?:${phrases}) `, "u").test(words))?.[1] ?? null;
}
