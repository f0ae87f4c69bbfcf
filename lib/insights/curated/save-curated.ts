import { and, eq, ne, or, sql } from "drizzle-orm";
import { z } from "zod";
import { insertRows } from "@/db/insert-rows";
import { editions } from "@/db/schema/documents";
import { curatedAnswers, curatedQuestions, gapQuestions, grounds } from "@/db/schema/insights";
import { inWorkspace, type Transaction } from "@/db/workspace-transaction";
import { audienceSchema } from "@/lib/access/audience";
import { type Change, recordChange } from "@/lib/access/record-change";
import { type Member, requireRole } from "@/lib/access/scopes";
import { AppError } from "@/lib/base/errors";
import { maskCards } from "@/lib/base/mask-cards";
import { textSchema, validate } from "@/lib/base/validate";
import { type Added, addEdition, type NewEdition } from "@/lib/documents/add-edition";
import { changeDocument } from "@/lib/documents/change-document";
import { lockDocument } from "@/lib/documents/document";
import { getDocument } from "@/lib/documents/get-document";
import { productsSchema } from "@/lib/documents/upload-document";
import { admitQuestion } from "@/lib/platform/serving/admit";
import { MOST_CURATED_LINES } from "@/lib/search/curated/put-curated-first";
import { activeEmbedder } from "@/lib/search/gist/active-embedder";
import { gistColumns, readGist } from "@/lib/search/gist/gist";
import { LIMITS } from "./curated";
import { curatedFile } from "./curated-file";
import { describeSources } from "./describe-sources";
import { getCurated } from "./get-curated";

const hasWords = (text: string): boolean => !text || /[\p{L}\p{N}]/u.test(text);

const wordingSchema = textSchema(LIMITS.question)
  .refine(hasWords, "must hold a word")
  .overwrite((text) => maskCards(text.replace(/\s+/g, " ")));

const curatedSchema = z.strictObject({
  question: wordingSchema,
  phrasings: z.array(wordingSchema).max(LIMITS.phrasings).default([]),
  text: z
    .string()
    .overwrite((text) => text.replace(/\r\n?/g, "\n"))
    .pipe(textSchema(LIMITS.text))
    .refine(hasWords, "must hold a word")
    .refine(
      (text) => (text.match(/\S.*/g)?.length ?? 0) <= MOST_CURATED_LINES,
      `must have at most ${MOST_CURATED_LINES} lines`,
    ),
  audience: z.array(z.string()).min(1, "must be chosen").pipe(audienceSchema),
  products: productsSchema.default([]),
  grounds: z.array(z.guid("must be a clause's id")).max(LIMITS.grounds).default([]),
  /** It closes this gap, or the one that this answer is in. */
  gap: z.guid().optional(),
  answer: z.guid().optional(),
});

type Given = z.infer<typeof curatedSchema>;
type QuestionRow = Omit<typeof curatedQuestions.$inferInsert, "curatedId">;

/** Writes a new curated answer. It answers once the worker has read its edition. */
export async function createCurated(member: Member, input: unknown): Promise<Added> {
  const [given, questions] = await prepare(member, input);
  return addEdition(member, editionOf(given), {
    findEarlier: async () => undefined,
    async note(tx, { id, editionId }) {
      await tx.insert(curatedAnswers).values({ id, editionId, text: given.text });
      await storeParts(tx, id, given, questions);
      await recordChange(tx, member, { ...auditOf(id, given), action: "Wrote a curated answer" });
    },
  });
}

/** A new text is a new edition, so that earlier answers go on citing the words that they gave. */
export async function editCurated(member: Member, id: string, input: unknown): Promise<void> {
  const [given, questions] = await prepare(member, input);
  const before = await getCurated(member, id);
  const { question: title, audience, products, text } = given;
  const keepsEdition = text === before.text && before.state !== "replaced" && before.state !== "failed";
  if (gainsReaders(before.audience, audience)) await withdrawTexts(member, id, keepsEdition ? before.editionId : null);
  const isAsBefore =
    JSON.stringify([title, audience, products]) === JSON.stringify([before.question, before.audience, before.products]);
  const { key } = await (isAsBefore
    ? getDocument(member, id)
    : changeDocument(member, id, { title, audience, products }));
  const store = async (tx: Transaction, { editionId }: Pick<Added, "editionId">): Promise<void> => {
    await lockDocument(tx, id);
    await tx.update(curatedAnswers).set({ text, editionId, reviewedAt: sql`now()` }).where(eq(curatedAnswers.id, id));
    await tx.delete(curatedQuestions).where(eq(curatedQuestions.curatedId, id));
    await tx.delete(grounds).where(eq(grounds.curatedId, id));
    await storeParts(tx, id, given, questions);
    await recordChange(tx, member, { ...auditOf(id, given), action: "Edited a curated answer" });
  };
  if (keepsEdition) return inWorkspace(member, (tx) => store(tx, before));
  await addEdition(member, { ...editionOf(given), key }, { findEarlier: async () => undefined, note: store });
}

function gainsReaders(before: string[], after: string[]): boolean {
  return !before.includes("public") && after.some((each) => !before.includes(each));
}

/** An audience holds at once and for every edition, and an earlier text answers until the new one has been read. */
function withdrawTexts(member: Member, id: string, keptId: string | null): Promise<void> {
  const isOther = keptId ? ne(editions.id, keptId) : undefined;
  return inWorkspace(member, async (tx) => {
    await lockDocument(tx, id);
    await tx
      .update(editions)
      .set({ publication: "withdrawn", withdrawnAt: sql`now()` })
      .where(and(eq(editions.documentId, id), eq(editions.publication, "published"), isOther));
  });
}

async function prepare(member: Member, input: unknown): Promise<[Given, QuestionRow[]]> {
  requireRole(member, "editor");
  const given = validate(curatedSchema, input);
  const sources = await inWorkspace(member, (tx) => describeSources(tx, given.grounds));
  if (sources.length < new Set(given.grounds).size)
    throw new AppError(
      "invalid_request",
      "A clause that it rests on is in no published document any more. Untick it and save again.",
    );
  return [given, await admitQuestion(member, () => embedWordings(member, given))];
}

async function embedWordings(member: Member, given: Given): Promise<QuestionRow[]> {
  const embedder = await activeEmbedder(member);
  const questions = [...new Set([given.question, ...given.phrasings])].map(async (question, position) => ({
    question,
    position,
    ...gistColumns(await readGist(question, embedder)),
  }));
  return Promise.all(questions);
}

function editionOf({ question, text, audience, products }: Given): NewEdition {
  return {
    title: question,
    audience,
    products,
    fileName: "Curated answer.html",
    format: "html",
    bytes: curatedFile(text),
  };
}

function auditOf(id: string, { question, audience }: Given): Omit<Change, "action"> {
  return { area: "answers", subjectId: id, subject: question, detail: `audience: ${nameAudience(audience)}` };
}

/** An erasure could not find a customer's id in an entry about a document. */
function nameAudience(audience: string[]): string {
  return [...new Set(audience.map((each) => (each.startsWith("customer:") ? "named customers" : each)))].join(", ");
}

async function storeParts(tx: Transaction, id: string, given: Given, questions: QuestionRow[]): Promise<void> {
  await tx.insert(curatedQuestions).values(questions.map((row) => ({ ...row, curatedId: id })));
  await insertRows(
    tx,
    grounds,
    given.grounds.map((clauseId, position) => ({ curatedId: id, clauseId, position })),
  );
  const { gap, answer } = given;
  if (!gap && !answer) return;
  const gapId = gap ?? sql`(select gap_id from gap_questions where answer_id = ${answer})`;
  const isInGap = or(eq(gapQuestions.gapId, gapId), answer ? eq(gapQuestions.answerId, answer) : undefined);
  await tx
    .update(gapQuestions)
    .set({ state: "closed", closedBy: id })
    .where(and(isInGap, ne(gapQuestions.state, "closed")));
}
