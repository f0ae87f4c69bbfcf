import { sql } from "drizzle-orm";
import { inWorkspace, type Transaction } from "@/db/workspace-transaction";
import { type Member, requireRole } from "@/lib/access/scopes";
import type { AnswerRecord } from "@/lib/answers/record/answer-record";
import { AppError } from "@/lib/base/errors";
import { isUuid } from "@/lib/base/validate";
import { readWordings } from "@/lib/insights/gaps/list-gaps";
import { LIMITS, type SupportingClause } from "./curated";
import { describeSupportingClauses } from "./grounds";
import { readReply } from "./read-reply";

const MOST_SUGGESTED = 5;
const MOST_WORDINGS = 8;

/** The gap, answer or member's reply that a curated answer is written from. */
export type CuratedOrigin = { gap?: string; answer?: string; reply?: string };

type CuratedStart = {
  /** How customers put the question, the commonest first. */
  wordings: string[];
  products: string[];
  /** Possible grounds: the clauses that the answer cited, and then its other passages. */
  suggestions: SupportingClause[];
  /** A curated answer that was already given for this question. Editing it is better than writing a duplicate. */
  existing: { id: string; question: string } | null;
  /**
   * A member's reply supplies the text, and its citations supply the grounds. `isCut` says that paragraphs about one
   * customer were left out.
   */
  fromReply?: { conversationId: string; text: string; grounds: SupportingClause[]; isCut: boolean };
};

type Found = Pick<AnswerRecord, "passages" | "reader"> & {
  question: string;
  cited: string[];
  existing: CuratedStart["existing"];
};

/** Returns the initial values of the form for a new curated answer. */
export async function startCurated(member: Member, { gap, answer, reply }: CuratedOrigin): Promise<CuratedStart> {
  requireRole(member, "editor");
  if (reply) return inWorkspace(member, (tx) => startFromReply(tx, reply));
  if (!gap && !answer) return { wordings: [], products: [], suggestions: [], existing: null };
  return inWorkspace(member, async (tx) => {
    const found = await findAnswer(tx, { gap, answer });
    if (!found) throw new AppError("not_found", `There is no such ${answer ? "answer" : "gap"}.`);
    const { question, cited, passages, reader, existing } = found;
    const wordings = gap && !answer ? (await readWordings(tx, [gap], MOST_WORDINGS)).get(gap) : null;
    const sources = await describeSupportingClauses(tx, [
      ...cited,
      ...passages.flatMap(({ clauseIds }) => clauseIds[0] ?? []),
    ]);
    return {
      wordings: wordings ?? [question],
      products: answer && reader.product ? [reader.product] : [],
      suggestions: sources.slice(0, MOST_SUGGESTED),
      existing,
    };
  });
}

async function startFromReply(tx: Transaction, id: string): Promise<CuratedStart> {
  const { conversationId, text, clauseIds, personal, wordings, product, existing } = await readReply(tx, id);
  const grounds = (await describeSupportingClauses(tx, clauseIds)).slice(0, LIMITS.grounds);
  return {
    wordings: wordings.map((wording) => wording.slice(0, LIMITS.question)),
    products: product ? [product] : [],
    suggestions: [],
    existing,
    fromReply: { conversationId, text, grounds, isCut: personal.sentences.length > 0 },
  };
}

/** Finds the given answer, or the gap's latest answer. */
async function findAnswer(tx: Transaction, { gap = "", answer }: CuratedOrigin): Promise<Found | undefined> {
  if (!isUuid(answer ?? gap)) return undefined;
  const id =
    answer ?? sql`(select answer_id from gap_questions where gap_id = ${gap} order by created_at desc limit 1)`;
  const [found] = await tx.execute<Found>(sql`
    select question, record -> 'passages' as passages, record -> 'reader' as reader,
      to_json(array(select clause_id from citations where answer_id = a.id order by position)) as cited,
      (select json_build_object('id', d.id, 'question', d.title) from curated_answers c join documents d on d.id = c.id
        where c.id = any(a.document_ids) and d.deleted_at is null limit 1) as existing
    from answers a where id = ${id}`);
  return found;
}
