import { and, desc, eq, inArray, sql } from "drizzle-orm";
import { answers, citations, storedIntent } from "@/db/schema/answers";
import { inWorkspace } from "@/db/workspace-transaction";
import type { Reader } from "@/lib/access/scopes";
import type { Answer, Citation, Intent } from "@/lib/answers/answer";
import { openClauses } from "@/lib/answers/citations/open-clauses";
import { findPresent } from "./find-present";
import { redactSentences } from "./redact-sentences";
import { asSent } from "./transcript";

export type PastAnswer = Pick<Answer, "id" | "intent" | "outcome" | "mode" | "sentences" | "replies"> & {
  question: string;
  /** Every document whose words went into it. */
  documentIds: string[];
  /** By index, without those that the reader may no longer open. */
  citations: Map<number, Citation>;
};

/** The last answers that the reader got in a conversation, oldest first, as the reader may see them now. */
export async function readAnswers(reader: Reader, conversationId: string, most: number): Promise<PastAnswer[]> {
  const { rows, places, present } = await inWorkspace(reader, async (tx) => {
    const { id, question, outcome, mode, sentences, replies, documentIds } = answers;
    const intent = sql<Intent>`${storedIntent}`;
    const rows = await tx
      .select({ id, intent, question, outcome, mode, sentences, replies, documentIds })
      .from(answers)
      .where(and(eq(answers.conversationId, conversationId), sql`${answers.subject} = ${reader.subject}::text`))
      .orderBy(desc(answers.createdAt))
      .limit(most);
    const answerIds = rows.map((row) => row.id);
    const cited = rows.flatMap((row) => [row, ...row.sentences].flatMap((each) => each.documentIds));
    const places = await tx.select().from(citations).where(inArray(citations.answerId, answerIds));
    return { rows, places, present: await findPresent(tx, cited) };
  });
  const clauseIds = places.map(({ clauseId }) => clauseId);
  const clauses = await openClauses(reader, clauseIds);
  return rows.reverse().map((row) => ({
    ...row,
    replies: row.documentIds.every((id) => present.has(id)) ? row.replies : [],
    sentences: redactSentences(row.sentences, (id) => !present.has(id)).map(asSent),
    citations: new Map(
      places.flatMap(({ answerId, position, clauseId, quoteStart, quoteEnd }) => {
        const clause = answerId === row.id && clauses.get(clauseId);
        return clause ? [[position, clause.cite({ start: quoteStart, end: quoteEnd })]] : [];
      }),
    ),
  }));
}
