import { inArray } from "drizzle-orm";
import { answers } from "@/db/schema/answers";
import type { EarlierQuestion } from "@/db/schema/quality";
import { inWorkspace, type Scope } from "@/db/workspace-transaction";
import type { ReaderChoice } from "@/lib/access/readers/reader";
import { trialReader } from "@/lib/access/readers/trial-reader";
import type { Member, Reader, WorkerScope } from "@/lib/access/scopes";
import { answerText } from "@/lib/answers/record/number-citations";
import { findPresent } from "@/lib/answers/record/redact-answers";
import type { Ask } from "@/lib/search/ask-schema";
import type { HistoryTurn } from "@/lib/search/passage";
import type { Asker } from "./question-fields";
import type { SavedQuestion } from "./saved-question";

/** Builds the reader and the request for a test question. One without a date is asked as of today. */
export async function prepareQuestion(
  scope: Member | WorkerScope,
  saved: SavedQuestion,
): Promise<{ reader: Reader; ask: Ask }> {
  const ask: Ask = { question: saved.question, history: await historyOf(scope, saved.earlier), ...choiceOf(saved) };
  return { reader: await trialReader(scope, ask), ask };
}

export function choiceOf({ customerId, groups, staff, asOf, product }: Asker): ReaderChoice {
  const reader = { customerId: customerId ?? undefined, groups, staff };
  return { reader, asOf: asOf ?? undefined, product: product ?? undefined };
}

async function historyOf(scope: Scope, earlier: EarlierQuestion[]): Promise<HistoryTurn[]> {
  const said = await readAnswerTexts(
    scope,
    earlier.flatMap(({ answerId }) => answerId ?? []),
  );
  return earlier.flatMap(({ question, answerId }): HistoryTurn[] => [
    { role: "user", content: question },
    { role: "assistant", content: said.get(answerId ?? "") ?? "", answerId },
  ]);
}

/**
 * Returns the cited sentences of each answer's main section, as in the chat's history, without those from deleted
 * documents. Sentences based on look-up records are left out too, because a test question can be given to another
 * asker and its results survive an erasure.
 */
async function readAnswerTexts(scope: Scope, ids: string[]): Promise<Map<string, string>> {
  if (!ids.length) return new Map();
  return inWorkspace(scope, async (tx) => {
    const rows = await tx
      .select({ id: answers.id, sentences: answers.sentences })
      .from(answers)
      .where(inArray(answers.id, ids));
    const cited = rows.flatMap(({ sentences }) => sentences.flatMap(({ documentIds }) => documentIds));
    const present = await findPresent(tx, cited);
    return new Map(
      rows.map(({ id, sentences }) => {
        const kept = sentences.filter(
          ({ section, citations, records, documentIds }) =>
            section === "answer" &&
            !records?.length &&
            citations.length > 0 &&
            documentIds.every((each) => present.has(each)),
        );
        return [id, answerText(kept)];
      }),
    );
  });
}
