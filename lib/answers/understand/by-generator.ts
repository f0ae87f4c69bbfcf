import { sql } from "drizzle-orm";
import { readInWorkspace } from "@/db/workspace-transaction";
import { narrowReader } from "@/lib/access/readers/reader";
import type { Intent } from "@/lib/answers/answer";
import { type CallResult, type TimedModel, tidy } from "@/lib/answers/models/ask-generator";
import { fixedPhrases } from "@/lib/answers/text/fixed-phrases";
import { isSameList, uniqueBy } from "@/lib/base/collections";
import { daySchema } from "@/lib/base/validate";
import { releaseQuestionSlot } from "@/lib/platform/serving/admit";
import { type CuratedCandidate, findCuratedCandidates } from "@/lib/search/curated/find-candidates";
import { type CuratedMatch, chooseAmong, nearAnswers } from "@/lib/search/curated/match-curated";
import { loadOrigins, originsOf } from "@/lib/search/load-origins";
import { loadWording, mainReadings, type SearchWording } from "@/lib/search/load-wording";
import type { Query } from "@/lib/search/passage";
import { rankForGenerator } from "@/lib/search/search-widely";
import { activeEmbedder, extractFeatures } from "@/lib/search/similarity/question-features";
import { languageOfMessage } from "@/lib/search/text/language-of-message";
import { questionBefore } from "./by-classifier";
import { findLastAnswer } from "./find-last-answer";
import { namesProduct } from "./names-product";
import { type MessageReading, readMessage } from "./read-message";
import type { Given, Understanding } from "./understand";

const MOST_SEARCHES = 3;
const MOST_CURATED = 12;
export const FOR_A_PERSON: Intent[] = ["person", "distress", "complaint", "record"];

/** Asks the generator to read the message, and searches for the customer's own words in parallel. */
export async function understandByGenerator(given: Given, generator: TimedModel): Promise<CallResult<Understanding>> {
  const { reader: asker, query, topics } = given;
  const known = await loadWording(asker);
  // The previous question is included, because a follow-up says little by itself.
  const asked = [questionBefore(query)?.question, query.question];
  const [documents, products, candidates] = await Promise.all([
    describeScope(known),
    productsInScope(known, query),
    curatedNear(known, asked),
  ]);
  const curated = candidates.map(({ questions, products }) => ({
    questions: [...new Set(questions)].slice(0, 3),
    products: products.length ? products : undefined,
  }));
  const chosen = { product: asker.product ?? undefined, day: asker.dated ? asker.day : undefined };
  const [called, message, last] = await Promise.all([
    readMessage(generator, { ...given, today: asker.today, documents, products, chosen, curated }),
    // After ranking, the question only waits for the generator, so its slot is released.
    Promise.resolve(known?.readings.size ? rankForGenerator(known, query) : null).finally(releaseQuestionSlot),
    findLastAnswer(asker, query),
  ]);
  if (!called.value) return called;

  // The model can only narrow what the reader may read anyway: to one of their products, and to a day in the past.
  const read = called.value;
  const product = products.find((tag) => tag === read.product);
  const day = daySchema.safeParse(read.day).data;
  const reader = narrowReader(asker, { product, day });
  const wording = product || day ? await loadWording(reader) : known;
  const open = wording === known ? candidates : await curatedNear(wording, asked);
  const isSame = known && wording && isSameList([...known.readings.keys()], [...wording.readings.keys()]);
  const question = tidy(read.question, 1000) || query.question;
  const searches = [...new Set(read.searches.map((search) => tidy(search, 400)))].filter(Boolean);
  const plan = {
    wording: isSame ? { ...known, reader, curated: wording.curated } : wording,
    question,
    searches: searches.length ? searches.slice(0, MOST_SEARCHES) : [question],
    message: isSame ? message : null,
    named: read.continues ? last.said.slice(0, 1) : [],
    whole: read.whole,
    level: tidy(read.level ?? "", 100) || null,
    curated: chosenCurated(read, candidates, open, question),
    dayLostWording:
      reader.day !== asker.day && (wording?.readings.size ?? 0) < (product ? 1 : (known?.readings.size ?? 0)),
  };
  const language =
    /^[a-z]{2,3}\b/.exec(read.language.toLowerCase())?.[0] ?? languageOfMessage(question, given.language);
  const value = {
    reader,
    query,
    intent: asker.staff && FOR_A_PERSON.includes(read.intent) ? "question" : read.intent,
    language,
    words: fixedPhrases(language, given.language),
    smallTalk: read.smallTalk,
    topic: topics[(read.topic ?? 0) - 1] ?? null,
    last,
    plan,
  };
  return { value, tokens: called.tokens };
}

/** The curated answers most similar to the message, alone and with the previous question. */
async function curatedNear(
  wording: SearchWording | null,
  [before, message = ""]: (string | undefined)[],
): Promise<CuratedCandidate[]> {
  if (!wording?.curated.length) return [];
  const embedder = await activeEmbedder(wording.reader);
  const found: CuratedCandidate[] = [];
  for (const text of before ? [message, `${before} ${message}`] : [message])
    found.push(...(await findCuratedCandidates(wording, await extractFeatures(text, embedder), MOST_CURATED)));
  return uniqueBy(found, ({ documentId }) => documentId).filter(({ text }) => text);
}

/**
 * A curated question may have an answer for each audience and product. The model picks the question, and `chooseAmong`
 * picks the answer.
 */
function chosenCurated(
  read: MessageReading,
  all: CuratedCandidate[],
  open: CuratedCandidate[],
  asked: string,
): CuratedMatch {
  const accepted = open.map((candidate) => ({ ...candidate, score: 1, rerank: null, strays: [] }));
  const answers = read.curated.flatMap((id) =>
    chooseAmong(accepted.filter(({ questions }) => questions.some((each) => all[id - 1]?.questions.includes(each)))),
  );
  return { answers: [...new Set(answers)], rest: read.curatedIsAll ? null : asked, near: nearAnswers(open) };
}

const MOST_TITLES = 30;
const LONGEST_TITLE = 150;
const MOST_PRODUCTS = 40;

export type TitledDocument = { title: string; language: string | null; products: string[]; own: boolean };

/**
 * The reader's documents, sorted by title. From a large library it takes those addressed to them or held by them, and
 * then the longest.
 */
async function describeScope(wording: SearchWording | null): Promise<TitledDocument[]> {
  if (!wording?.readings.size) return [];
  const ids = mainReadings(wording, MOST_TITLES).map(({ readingId }) => readingId);
  return (await loadOrigins(wording.reader, ids)).map(({ readingId, title, language, products }) => ({
    title: [...title].slice(0, LONGEST_TITLE).join(""),
    language,
    products,
    own: wording.readings.get(readingId)?.addressed === "own",
  }));
}

/** The product tags in the reader's wording. If there are too many, only those that the customer has named. */
async function productsInScope(wording: SearchWording | null, { question, history = [] }: Query): Promise<string[]> {
  if (!wording) return [];
  const ids = [...wording.readings.keys(), ...wording.curated];
  const rows = await readInWorkspace<{ tag: string }>(
    wording.reader,
    sql`select distinct unnest(documents.products) as tag from ${originsOf(ids)} order by tag`,
  );
  const tags = rows.map(({ tag }) => tag);
  if (tags.length <= MOST_PRODUCTS) return tags;
  const said = [question, ...history.flatMap(({ role, content }) => (role === "user" ? content : [])).reverse()];
  return tags.filter((tag) => namesProduct(said.join("\n").slice(0, 1500), tag)).slice(0, MOST_PRODUCTS);
}
