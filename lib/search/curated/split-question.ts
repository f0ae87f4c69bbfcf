const MOST_PARTS = 3;

const ASKING = [
  "how|what|whats|when|where|which|who|why|can|could|do|does|did|is|are|will|would|should",
  "wie|was|wann|wo|welche[rsn]?|wer|warum|kann|gibt|ist|sind|muss",
  "comment|que|quel(?:le)?s?|quand|où|qui|pourquoi|combien|est-ce",
  "cómo|qué|cuándo|dónde|cuál|cuánto|puedo",
].join("|");
const BETWEEN_QUESTIONS = new RegExp(
  `(?<=[?？])\\s*(?=\\S)|,?\\s(?:and|und|et|y)\\s(?:also\\s)?(?=(?:${ASKING})\\s)`,
  "iu",
);

/** The parts of a question that asks several things, or none: "Do you pay for new locks and is there an excess?" */
export function splitQuestion(question: string): string[] {
  const parts = question
    .split(BETWEEN_QUESTIONS)
    .map((part) => part.trim())
    .filter((part) => Buffer.byteLength(part) >= 15);
  return parts.length > 1 ? parts.slice(0, MOST_PARTS) : [];
}
