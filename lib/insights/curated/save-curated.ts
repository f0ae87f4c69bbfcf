import { and, eq, ne, sql } from "drizzle-orm";
import { z } from "zod";
import { insertRows } from "@/db/insert-rows";
import { documents, editions } from "@/db/schema/documents";
import { curatedAnswers, curatedQuestions, grounds } from "@/db/schema/insights";
import { asOwner, inWorkspace, type Transaction } from "@/db/workspace-transaction";
import { audienceSchema } from "@/lib/access/audience";
import { type AuditChange, recordChange } from "@/lib/access/audit/record-change";
import { readerFor } from "@/lib/access/readers/reader";
import { type Member, requireRole } from "@/lib/access/scopes";
import { isSameList } from "@/lib/base/collections";
import { AppError } from "@/lib/base/errors";
import { maskCards } from "@/lib/base/text/mask-cards";
import { textSchema, validate } from "@/lib/base/validate";
import { checkVersion, ifVersionSchema } from "@/lib/base/version";
import { getDocument, lockDocument } from "@/lib/documents/document";
import { setPageSettings } from "@/lib/documents/sources/page-settings";
import { type Added, addEdition, type NewEdition } from "@/lib/documents/upload/add-edition";
import { productsSchema } from "@/lib/documents/upload/upload-document";
import { closeMatchedQuestions } from "@/lib/insights/gaps/gap-state";
import { type Enqueue, enqueueIn, inWorkspaceWithJobs } from "@/lib/platform/jobs";
import { admitQuestion } from "@/lib/platform/serving/admit";
import { MOST_CURATED_LINES } from "@/lib/search/curated/put-curated-first";
import { activeEmbedder, extractFeatures, featureValues } from "@/lib/search/similarity/question-features";
import { type EditableCurated, editableOf, LIMITS } from "./curated";
import { recordCustomerWordings, retitleCurated } from "./customer-wordings";
import { describeSupportingClauses } from "./grounds";
import { getCurated, readCurated } from "./read-curated";
import { readReply, refusePersonal } from "./read-reply";
import type { CuratedOrigin } from "./start-curated";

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
  audience: z.array(z.string()).min(1, "is missing. Choose who gets this answer").pipe(audienceSchema),
  products: productsSchema.default([]),
  grounds: z.array(z.guid("must be a clause's id").toLowerCase()).max(LIMITS.grounds).default([]),
  /** Where the editor started from. Saving closes the matching questions in this gap, or in the gap of this answer. */
  gap: z.guid().optional(),
  answer: z.guid().optional(),
  reply: z.guid().optional(),
  ifVersion: ifVersionSchema,
});

type Given = EditableCurated & CuratedOrigin;
type QuestionRow = Omit<typeof curatedQuestions.$inferInsert, "curatedId">;

/** Creates a curated answer. It is given to readers once the worker has ingested its edition. */
export async function createCurated(member: Member, input: unknown): Promise<Added> {
  const { ifVersion, ...given } = readInput(member, input);
  const questions = await prepare(member, given);
  const added = await addEdition(member, editionOf(given), {
    findEarlier: async () => undefined,
    async note(tx, { id, editionId }) {
      // The title is set after the upload's audit entry has been written, so that the question, which may be a
      // customer's words, stays out of the audit log.
      await tx.update(documents).set({ title: given.question, titleGiven: true }).where(eq(documents.id, id));
      await tx.insert(curatedAnswers).values({ id, editionId, text: given.text });
      await storeQuestions(tx, id, given, questions);
      await storeGrounds(tx, id, given);
      await recordChange(tx, member, { ...auditOf(id, given), action: "Wrote a curated answer" });
    },
  });
  await closeGap(member, added.id, given);
  return added;
}

/**
 * Edits a curated answer in one transaction. A new text becomes a new edition, so that earlier answers keep citing the
 * text that they gave.
 */
export async function editCurated(member: Member, id: string, input: unknown): Promise<void> {
  const { ifVersion, ...sent } = readInput(member, input);
  const before = await getCurated(member, id);
  const merged = checkVersion(ifVersion, editableOf(before), sent);
  // When two edits are merged, a new text keeps the clauses that its own editor ticked.
  const given = merged.text === before.text ? merged : { ...merged, grounds: sent.grounds };
  const questions = await prepare(member, given);
  const { today } = await readerFor(member, {});
  const keepsEdition = given.text === before.text && before.state !== "replaced" && before.state !== "failed";
  const overtaken = new AppError("conflict", "The curated answer was saved meanwhile.");

  const changeDetails = async (tx: Transaction): Promise<undefined> => {
    const document = await lockDocument(tx, id);
    const now = await readCurated(tx, id, today);
    if (now.version !== before.version || now.editionId !== before.editionId) throw overtaken;
    const enqueue: Enqueue = (name, jobId) => asOwner(tx, () => enqueueIn(tx, member.workspaceId, name, jobId));
    if (gainsReaders(before.audience, given.audience))
      await withdrawTexts(tx, id, keepsEdition ? before.editionId : null);
    const page = { ...document, audience: before.audience };
    if (await setPageSettings(tx, [{ ...given, page }])) await enqueue("update-index", member.workspaceId);
    if (given.question !== document.title) await retitleCurated(tx, enqueue, document, given.question);
  };
  const store = async (tx: Transaction, { editionId }: Pick<Added, "editionId">): Promise<void> => {
    const { text } = given;
    await tx.update(curatedAnswers).set({ text, editionId, reviewedAt: sql`now()` }).where(eq(curatedAnswers.id, id));
    await storeQuestions(tx, id, given, questions);
    const hasOtherGrounds = !isSameList(given.grounds, editableOf(before).grounds);
    if (hasOtherGrounds || text !== before.text) {
      // Earlier confirmations were for another text or other clauses, so they no longer count.
      const keptForEarlier = before.keptForEarlier && !hasOtherGrounds;
      await tx.update(curatedAnswers).set({ confirmedFor: [], keptForEarlier }).where(eq(curatedAnswers.id, id));
      await storeGrounds(tx, id, given);
    }
    await recordChange(tx, member, { ...auditOf(id, given), action: "Edited a curated answer" });
  };

  try {
    if (keepsEdition) {
      await inWorkspaceWithJobs(member, (tx) => changeDetails(tx).then(() => store(tx, before)));
    } else {
      const { key } = await getDocument(member, id);
      await addEdition(member, { ...editionOf(given), key }, { findEarlier: changeDetails, note: store });
    }
  } catch (error) {
    if (error !== overtaken) throw error;
    return editCurated(member, id, input);
  }
  await closeGap(member, id, given);
}

function closeGap(member: Member, id: string, { question, phrasings, text, gap, answer }: Given): Promise<void> {
  return closeMatchedQuestions(member, { id, questions: [question, ...phrasings], text }, { gap, answer });
}

/** Validates the input, and normalises it as `editableOf` does so that versions can be compared. */
function readInput(member: Member, input: unknown): z.infer<typeof curatedSchema> {
  requireRole(member, "editor");
  const given = validate(curatedSchema, input);
  const phrasings = [...new Set(given.phrasings)].filter((each) => each !== given.question);
  return { ...given, phrasings, grounds: [...new Set(given.grounds)].sort() };
}

function gainsReaders(before: string[], after: string[]): boolean {
  return !before.includes("public") && after.some((each) => !before.includes(each));
}

/**
 * Withdraws the earlier texts. An audience applies to every edition, so new readers could otherwise open a text that
 * was not written for them.
 */
async function withdrawTexts(tx: Transaction, id: string, keptId: string | null): Promise<void> {
  const isOther = keptId ? ne(editions.id, keptId) : undefined;
  await tx
    .update(editions)
    .set({ publication: "withdrawn", withdrawnAt: sql`now()` })
    .where(and(eq(editions.documentId, id), eq(editions.publication, "published"), isOther));
}

async function prepare(member: Member, given: Given): Promise<QuestionRow[]> {
  const { reply } = given;
  if (reply) refusePersonal(await inWorkspace(member, (tx) => readReply(tx, reply)), given);
  const sources = await inWorkspace(member, (tx) => describeSupportingClauses(tx, given.grounds));
  if (sources.length < given.grounds.length)
    throw new AppError(
      "invalid_request",
      "A clause that it rests on is in no published document any more. Untick it and save again.",
    );
  return admitQuestion(member, () => embedWordings(member, given));
}

async function embedWordings(member: Member, given: Given): Promise<QuestionRow[]> {
  const embedder = await activeEmbedder(member);
  const questions = [...new Set([given.question, ...given.phrasings])].map(async (question, position) => ({
    question,
    position,
    ...featureValues(await extractFeatures(question, embedder)),
  }));
  return Promise.all(questions);
}

function editionOf({ text, audience, products }: Given): NewEdition {
  return {
    audience,
    products,
    fileName: "Curated answer.html",
    format: "html",
    bytes: curatedFile(text),
  };
}

function auditOf(id: string, { audience }: Given): Omit<AuditChange, "action"> {
  return { area: "answers", subjectId: id, detail: `audience: ${nameAudience(audience)}` };
}

/**
 * Leaves customers' ids out of the audit entry, because erasing a customer would not find them in an entry about a
 * document.
 */
function nameAudience(audience: string[]): string {
  return [...new Set(audience.map((each) => (each.startsWith("customer:") ? "named customers" : each)))].join(", ");
}

async function storeGrounds(tx: Transaction, id: string, given: Given): Promise<void> {
  await tx.delete(grounds).where(eq(grounds.curatedId, id));
  await insertRows(
    tx,
    grounds,
    given.grounds.map((clauseId, position) => ({ curatedId: id, clauseId, position })),
  );
}

/** Replaces the stored wordings. An unchanged wording keeps its creation time and the customers that it came from. */
async function storeQuestions(tx: Transaction, id: string, given: Given, questions: QuestionRow[]): Promise<void> {
  const earlier = await tx.delete(curatedQuestions).where(eq(curatedQuestions.curatedId, id)).returning();
  const rows = questions.map((row) => {
    const { takenFrom, createdAt } = earlier.find(({ question }) => question === row.question) ?? {};
    return { ...row, curatedId: id, takenFrom, createdAt };
  });
  await tx.insert(curatedQuestions).values(rows);
  await recordCustomerWordings(tx, id, given);
}

const asText = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/**
 * Builds the HTML file that a curated answer's edition is ingested from. Each line becomes a paragraph or a list item,
 * and the text is escaped.
 */
function curatedFile(text: string): Uint8Array {
  const lines = text.split("\n").filter((line) => line.trim());
  const body = lines.map((line) => {
    const item = /^\s*[-•]\s+(\S.*)$/.exec(line)?.[1];
    return item ? `<ul><li>${asText(item)}</li></ul>` : `<p>${asText(line)}</p>`;
  });
  const list = body.join("\n").replaceAll("</ul>\n<ul>", "\n");
  return Buffer.from(`<!doctype html>\n<meta charset="utf-8">\n<main>\n${list}\n</main>\n`);
}
