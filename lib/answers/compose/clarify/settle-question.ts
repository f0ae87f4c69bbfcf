import { narrowReader } from "@/lib/access/reader";
import type { Reader } from "@/lib/access/scopes";
import { type Evidence, findEvidence } from "@/lib/answers/gather/gather";
import { keyTerms } from "@/lib/answers/key-terms";
import type { Generator } from "@/lib/answers/models";
import type { Notes } from "@/lib/answers/record/answer-record";
import { rewriteQuestion } from "@/lib/answers/written/rewrite-question";
import { languageOfMessage } from "@/lib/search/language-of-message";
import type { Query } from "@/lib/search/passage";
import { wordsOf } from "@/lib/search/terms";
import { chooseProduct } from "./choose-product";
import { dayNamedIn, type Period, pastPeriods } from "./past-periods";

/** `periods` and `products` are what is still open, and what the customer may have to be asked. */
type Settled = { reader: Reader; query: Query; evidence: Evidence; periods: Period[]; products: string[] };

/** Searches for a message, for the day and the product that the conversation gives. */
export async function settleQuestion(
  asker: Reader,
  asked: Query,
  generator: Generator | null,
  notes: Notes,
): Promise<Settled> {
  const periods = await pastPeriods(asker);
  const earlier = questionBefore(asked);
  const day = earlier && periods.length ? dayNamedIn(asked.question, asker.today) : null;
  if (earlier && day) return settleQuestion(narrowReader(asker, { day }), earlier, generator, notes);

  const query = await rewriteQuestion(asked, generator, notes);
  const evidence = await findEvidence(asker, query, notes);
  const choice = asker.product === null ? chooseProduct(query, evidence) : null;
  if (!choice || "among" in choice) return { reader: asker, query, evidence, periods, products: choice?.among ?? [] };

  const reader = narrowReader(asker, { product: choice.named });
  const meant = earlier && saysOnly(asked.question, choice.named) ? earlier : query;
  return { reader, query: meant, evidence: await findEvidence(reader, meant, notes), periods, products: [] };
}

/** The question that a bare date or product is the reply to. */
function questionBefore({ history = [] }: Query): Query | null {
  const at = history.findLastIndex(({ role }) => role === "user");
  const question = history[at]?.content;
  return question ? { question, history: history.slice(0, at) } : null;
}

/** "Why not?" is all small words and names no product. A product may be called "A", which is a small word too. */
function saysOnly(message: string, product: string): boolean {
  const language = languageOfMessage(message);
  const name = keyTerms(product, language);
  const terms = [...keyTerms(message, language)];
  if (terms.length) return terms.every((term) => name.has(term));
  return wordsOf(product).every((word) => wordsOf(message).includes(word));
}
