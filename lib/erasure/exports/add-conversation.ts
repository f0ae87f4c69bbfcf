import { asc, count, eq, inArray, sql } from "drizzle-orm";
import { answers, conversations } from "@/db/schema/answers";
import { feedback, handoffs } from "@/db/schema/conversations";
import { users } from "@/db/schema/global";
import { attachments, messageCitations, messages } from "@/db/schema/messages";
import { heldChanges } from "@/db/schema/privacy";
import { members } from "@/db/schema/workspaces";
import { arrayOf, asOwner, inWorkspace, type Transaction } from "@/db/workspace-transaction";
import type { Member, Reader } from "@/lib/access/scopes";
import { answerText } from "@/lib/answers/record/number-citations";
import { citeAgain, sentencesNow } from "@/lib/answers/record/read-answers";
import { findPresent } from "@/lib/answers/record/redact-answers";
import { batches } from "@/lib/base/collections";
import { describeActions } from "@/lib/conversations/actions/describe-actions";
import { openAttachment } from "@/lib/conversations/attachments/open-attachment";
import type { MessageRow } from "@/lib/conversations/messages/store-message";
import type { AnswerReport, StoredAnswerReport } from "@/lib/insights/answers/answer-report";
import { completeReport, readStoredAnswers } from "@/lib/insights/answers/report-answer";
import { type AddEntry, jsonEntry } from "@/lib/platform/files/stream-zip";
import { listHeldChanges } from "@/lib/workspaces/legal-holds/held-changes";
import { portableFileName } from "./add-originals";
import { type ByMember, type ExportedConversation, type ExportedExchange, exportTranscript } from "./write-transcript";

/** About how many answers an export reads at once. It bounds the memory used, and how long one transaction takes. */
export const BATCH_SIZE = 100;

/**
 * Decides what a customer's export may show. `narrow` removes what they may not read from answers. `viewerIn` takes the
 * groups from their identity token, and returns the reader whose access applies.
 */
export type CustomerView = {
  narrow: (reports: StoredAnswerReport[]) => Promise<StoredAnswerReport[]>;
  viewerIn: (groups: string[]) => Promise<Reader>;
};

/** Reads answers that belong to no conversation, one batch at a time. */
export async function* readAnswerBatches(member: Member, rows: { id: string }[]): AsyncGenerator<StoredAnswerReport[]> {
  const ids = rows.map(({ id }) => id);
  for (const batch of batches(ids, BATCH_SIZE)) yield readStoredAnswers(member, batch);
}

/** Adds an answer's whole record to the ZIP. A deleted document's words are left out, even before the purge has run. */
export function addRecord(add: AddEntry, folder: string, report: AnswerReport): Promise<void> {
  return add(jsonEntry(`${folder}records/${report.id}.json`, report));
}

/**
 * Adds each conversation to the ZIP in a folder of its own, as a text transcript and as JSON. Without a `view` the
 * export is for staff, and includes the notes and each answer's record.
 */
export async function addConversations(
  member: Member,
  add: AddEntry,
  rows: { id: string }[],
  view?: CustomerView,
): Promise<void> {
  const ids = rows.map(({ id }) => id);
  for (const batch of await splitIntoBatches(member, ids))
    for (const stored of await readBatch(member, batch, view))
      await addStored(member, add, `conversations/${stored.own.id}/`, stored, view);
}

/** Adds one conversation, for staff, at the root of the ZIP. */
export async function addConversation(member: Member, add: AddEntry, id: string): Promise<ExportedConversation | null> {
  const [stored] = await readBatch(member, [id]);
  return stored ? addStored(member, add, "", stored) : null;
}

async function addStored(
  member: Member,
  add: AddEntry,
  folder: string,
  stored: StoredConversation,
  view?: CustomerView,
): Promise<ExportedConversation> {
  if (!view) for (const report of stored.reports) await addRecord(add, folder, await completeReport(member, report));
  const conversation = await assembleConversation(member, (await view?.viewerIn(stored.own.groups)) ?? member, stored);
  await add({ name: `${folder}transcript.txt`, content: exportTranscript(conversation) });
  await add(jsonEntry(`${folder}conversation.json`, conversation));
  for (const { id, file } of conversation.exchanges.flatMap(({ attachments }) => attachments))
    await add({ name: folder + file, content: (await openAttachment(member, id)).content });
  return conversation;
}

/** Groups conversations, in order, into batches of about BATCH_SIZE answers. A conversation is never split. */
async function splitIntoBatches(member: Member, ids: string[]): Promise<string[][]> {
  const counted = await inWorkspace(member, (tx) =>
    tx
      .select({ id: answers.conversationId, size: count() })
      .from(answers)
      .where(eq(answers.conversationId, sql`any(${arrayOf("uuid", ids)})`))
      .groupBy(answers.conversationId),
  );
  const sizes = new Map(counted.map(({ id, size }) => [id, size]));
  const groups: string[][] = [];
  let room = 0;
  for (const id of ids) {
    const size = sizes.get(id) ?? 1;
    if (size > room) {
      groups.push([]);
      room = BATCH_SIZE;
    }
    groups.at(-1)?.push(id);
    room -= size;
  }
  return groups;
}

type StoredConversation = {
  own: typeof conversations.$inferSelect;
  said: MessageRow[];
  files: (typeof attachments.$inferSelect)[];
  reports: StoredAnswerReport[];
  ratings: Map<string, typeof feedback.$inferSelect | null>;
  handed: (typeof handoffs.$inferSelect)[];
  /** Whether it was edited under a legal hold. */
  isChanged: boolean;
};

/** Reads conversations' rows in the order of `ids`, with one query for each table. A deleted conversation is skipped. */
async function readBatch(member: Member, ids: string[], view?: CustomerView): Promise<StoredConversation[]> {
  const wanted = sql`any(${arrayOf("uuid", ids)})`;
  const { talks, said, files, given, handed, changed } = await inWorkspace(member, async (tx) => ({
    talks: await tx.select().from(conversations).where(eq(conversations.id, wanted)),
    said: await tx.select().from(messages).where(eq(messages.conversationId, wanted)).orderBy(asc(messages.position)),
    files: await tx
      .select()
      .from(attachments)
      .where(eq(attachments.conversationId, wanted))
      .orderBy(asc(attachments.createdAt)),
    given: await tx
      .select({ id: answers.id, rated: feedback })
      .from(answers)
      .leftJoin(feedback, eq(feedback.answerId, answers.id))
      .where(eq(answers.conversationId, wanted))
      .orderBy(asc(answers.createdAt)),
    handed: await tx
      .select()
      .from(handoffs)
      .where(eq(handoffs.conversationId, wanted))
      .orderBy(asc(handoffs.createdAt)),
    // The changes are looked for last, so that they include every edit that the rows above already show.
    changed: await tx
      .selectDistinct({ id: heldChanges.holdId })
      .from(heldChanges)
      .where(eq(heldChanges.holdId, wanted)),
  }));
  const ratings = new Map(given.map(({ id, rated }) => [id, rated]));
  const whole = await readStoredAnswers(member, [...ratings.keys()]);
  const reports = view ? await view.narrow(whole) : whole;
  return ids.flatMap((id) => {
    const own = talks.find((each) => each.id === id);
    if (!own) return [];
    const isOwn = ({ conversationId }: { conversationId: string | null }): boolean => conversationId === id;
    return {
      own,
      said: said.filter(isOwn),
      files: files.filter(isOwn),
      reports: reports.filter(isOwn),
      ratings,
      handed: handed.filter(isOwn),
      isChanged: changed.some((each) => each.id === id),
    };
  });
}

/** Defaults for an answer whose question has no row in `messages`. */
const UNSTORED = { choices: {}, stoppedAfter: null, notices: [], position: 0, toTeam: false, attachments: [] };

/**
 * Puts a whole conversation together. Under a legal hold it is returned as it was when the hold was placed, with later edits in
 * `changes`.
 */
async function assembleConversation(
  member: Member,
  viewer: Reader | Member,
  stored: StoredConversation,
): Promise<ExportedConversation> {
  const { own } = stored;
  const { id } = own;
  const exchanges = new Map<string, ExportedExchange>();
  for (const { id, kind, position, text: question, choices, createdAt, stoppedAfter, notices } of stored.said) {
    if (kind !== "question" && kind !== "message") continue;
    const askedAt = createdAt.toISOString();
    const attachments = stored.files
      .filter(({ messageId }) => messageId === id)
      .map(({ id, name, mediaType, bytes, sha256 }) => ({
        id,
        name,
        mediaType,
        bytes,
        sha256,
        file: `attachments/${id}/${portableFileName(name)}`,
      }));
    const asked = { id, askedAt, question, choices, stoppedAfter, notices };
    exchanges.set(id, { ...asked, position, toTeam: kind === "message", attachments, answer: null, feedback: null });
  }
  const actions = stored.reports.some(({ action }) => action) ? await describeActions(viewer, id) : [];
  for (const { id, askedAt, question, outcome, mode, text, sentences, citations, records, form } of stored.reports) {
    const rated = stored.ratings.get(id) ?? null;
    exchanges.set(id, {
      ...(exchanges.get(id) ?? { id, askedAt, question, ...UNSTORED }),
      answer: {
        outcome,
        mode,
        text,
        sentences,
        citations,
        records,
        form,
        action: actions.find((each) => each.id === id) ?? null,
      },
      feedback: rated && { rating: rated.rating, reason: rated.reason, comment: rated.comment, at: rated.createdAt },
    });
  }
  return asHeld({
    id,
    subject: own.subject,
    signedEmail: own.signedEmail,
    startedAt: own.createdAt.toISOString(),
    exchanges: [...exchanges.values()].sort((a, b) => a.askedAt.localeCompare(b.askedAt)),
    ...(await readMemberMessages(viewer, stored.said)),
    solved: own.solved,
    handoffs: stored.handed.map(({ workspaceId, conversationId, ...handoff }) => handoff),
    changes: stored.isChanged ? await listHeldChanges(member, id) : [],
  });
}

/** Rewinds the conversation to the moment of the hold, by undoing its changes from the latest to the first. */
function asHeld(conversation: ExportedConversation): ExportedConversation {
  for (const { part, partId, before, beforeAt, after } of conversation.changes.toReversed()) {
    const exchange = conversation.exchanges.find(({ id }) => id === partId);
    const handoff = conversation.handoffs.find(({ id }) => id === partId);
    if (part === "solved") conversation.solved = before?.solved ?? null;
    if (part === "feedback" && exchange) exchange.feedback = before && beforeAt && { ...before, at: beforeAt };
    if (part === "question" && exchange && before) {
      const { stoppedAfter, ...choices } = before;
      Object.assign(exchange, { stoppedAfter, choices });
    }
    if (part === "handoff" && handoff && before) {
      const isFirst = beforeAt?.getTime() === handoff.createdAt.getTime();
      const time = before.state === after?.state ? { changedAt: isFirst ? null : beforeAt } : { doneAt: beforeAt };
      Object.assign(handoff, before, time);
    }
  }
  return conversation;
}

type ByTeam = Pick<ExportedConversation, "replies" | "notes" | "states">;

/**
 * Reads members' replies, notes and state changes. A customer's export gets no notes, and only the member's name that
 * the chat showed.
 */
async function readMemberMessages(viewer: Reader | Member, rows: MessageRow[]): Promise<ByTeam> {
  const isStaff = viewer.kind === "member";
  const written = rows.filter(({ kind }) => kind === "reply" || (isStaff && kind === "note"));
  const { messageId: ownerId, position, clauseId, quoteStart, quoteEnd } = messageCitations;
  const read = async (tx: Transaction) => {
    const userIds = isStaff ? (await tx.select({ id: members.userId }).from(members)).map(({ id }) => id) : [];
    const [ids, documentIds] = [written.map(({ id }) => id), written.flatMap((row) => row.documentIds)];
    return {
      places: await tx
        .select({ ownerId, position, clauseId, quoteStart, quoteEnd })
        .from(messageCitations)
        .where(inArray(ownerId, ids))
        .orderBy(position),
      present: await findPresent(tx, documentIds),
      team: await asOwner(tx, () =>
        tx.select({ id: users.id, email: users.email }).from(users).where(inArray(users.id, userIds)),
      ),
    };
  };
  const nothing = { places: [], present: new Set<string>(), team: [] };
  const needsEmails = isStaff && rows.some(({ memberId }) => memberId);
  const { places, present, team } = needsEmails || written.length ? await inWorkspace(viewer, read) : nothing;
  const citationsOf = await citeAgain(viewer, places);
  const byMember = ({ position, createdAt, memberId: id, memberName: name }: MessageRow): ByMember => ({
    position,
    at: createdAt.toISOString(),
    name,
    ...(isStaff && id && { member: { id, email: team.find((each) => each.id === id)?.email ?? null } }),
  });
  const ofKind = (kind: "reply" | "note"): ByTeam["replies"] =>
    written.flatMap((row) => {
      if (row.kind !== kind) return [];
      const sentences = sentencesNow(row.sentences, present);
      const citations = [...citationsOf(row.id)].map(([index, citation]) => ({ ...citation, index }));
      return { id: row.id, ...byMember(row), text: answerText(sentences), sentences, citations };
    });
  return {
    replies: ofKind("reply"),
    ...(isStaff && { notes: ofKind("note") }),
    states: rows.flatMap((row) => {
      const { kind: state } = row;
      const isMessage = state === "question" || state === "message" || state === "reply" || state === "note";
      return isMessage ? [] : { state, ...byMember(row) };
    }),
  };
}
