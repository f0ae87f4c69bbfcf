import { type SQL, sql } from "drizzle-orm";
import type { PreviewedAnswer, previewAnswers, previews } from "@/db/schema/impact";
import { inWorkspace } from "@/db/workspace-transaction";
import { applicableWording } from "@/lib/access/predicate";
import { withPreviewedEdition } from "@/lib/access/readers/trial-reader";
import type { Member, PreviewedEdition, Reader } from "@/lib/access/scopes";
import type { FinishedTurn } from "@/lib/answers/record/record-turn";
import { dryRunAnswer } from "@/lib/conversations/rules/dry-runs";
import { prepareQuestion } from "@/lib/evaluation/saved/prepare-question";
import type { SavedQuestion } from "@/lib/evaluation/saved/saved-question";
import { restoreToIndex } from "@/lib/search/indexing/restore-to-index";
import { answersDiffer } from "./answers-differ";

type Previewed = Pick<typeof previewAnswers.$inferInsert, "verdict" | "before" | "after" | "editionIds">;

/**
 * Asks one test question as the reader that it was saved for, once without the edition and once with it. Neither
 * answer is stored or counted.
 */
export async function previewQuestion(
  member: Member,
  { editionId, effectiveFrom, effectiveTo, day }: typeof previews.$inferSelect,
  saved: SavedQuestion,
): Promise<Previewed> {
  const { reader, ask } = await prepareQuestion(member, { ...saved, asOf: saved.asOf ?? day });
  const readerWith = (publication: PreviewedEdition["publication"]): Reader =>
    withPreviewedEdition(member, reader, { editionId, publication, effectiveFrom, effectiveTo });
  const [without, within] = [readerWith("withdrawn"), readerWith("published")];
  if (await haveSameWording(without, within)) return { verdict: "unreached" };

  for (const each of [without, within]) await indexEditionOf(each, editionId);
  const [before, after] = [await dryRunAnswer(without, ask), await dryRunAnswer(within, ask)];
  if (!answersDiffer(before, after)) return { verdict: "same" };
  const drawnOn = [before, after].flatMap(({ passages, answer }) => [...passages, ...answer.citations]);
  const editionIds = [...new Set(drawnOn.map((each) => each.editionId))];
  return { verdict: "changed", before: asPreviewed(before), after: asPreviewed(after), editionIds };
}

async function haveSameWording(one: Reader, other: Reader): Promise<boolean> {
  const editionsOf = (reader: Reader): SQL =>
    sql`array(select edition_id from (${applicableWording(reader)}) w order by 1)`;
  const [row] = await inWorkspace(one, (tx) =>
    tx.execute<{ same: boolean }>(sql`select ${editionsOf(one)} = ${editionsOf(other)} as same`),
  );
  return row?.same ?? false;
}

/**
 * Makes sure that the edition which this reader gets is in the search index, since editions that are not in use are
 * dropped from it.
 */
async function indexEditionOf(reader: Reader, editionId: string): Promise<void> {
  const [given] = await inWorkspace(reader, (tx) =>
    tx.execute<{ reading_id: string }>(sql`
      select reading_id from (${applicableWording(reader)}) w
      where document_id = (select document_id from editions where id = ${editionId})`),
  );
  if (given) await restoreToIndex(reader, given.reading_id);
}

function asPreviewed({ answer: { outcome, text, citations } }: FinishedTurn): PreviewedAnswer {
  const sources = new Map(
    citations
      .map(
        ({ documentId, editionId, clauseId, title, label }) =>
          [`${editionId} ${label}`, { documentId, editionId, clauseId, title, label }] as const,
      )
      .toReversed(),
  );
  return { outcome, text, sources: [...sources.values()].toReversed() };
}
