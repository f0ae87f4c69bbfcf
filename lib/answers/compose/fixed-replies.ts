import type { Instead, SuggestedReply } from "@/lib/answers/answer";
import { type DraftSentence, fixedSentence } from "@/lib/answers/draft";
import type { Evidence } from "@/lib/answers/gather/gather";
import type { Setup } from "@/lib/answers/setup";
import { dayFormat } from "@/lib/answers/text/fixed-phrases";
import { answerAnywayButton } from "@/lib/answers/understand/intents/answer-anyway";
import { isPaused, type Understanding } from "@/lib/answers/understand/understand";
import { languageOfMessage } from "@/lib/search/text/language-of-message";
import type { Composition } from "./composition";

/** A reply made of fixed sentences, with no citations. */
export function fixedReply(
  outcome: Composition["outcome"],
  texts: string[],
  evidence: Evidence | null = null,
): Composition {
  return {
    outcome,
    mode: "quoted",
    drafts: texts.map((text) => fixedSentence(text)),
    replies: [],
    evidence,
    findings: {},
  };
}

export function leaveToPerson(
  texts: string[],
  evidence: Evidence | null = null,
  instead: Instead = "topic",
): Composition {
  return { ...fixedReply("not_found", texts, evidence), instead };
}

/**
 * The reply to a message that needs no documents. A hand-off topic's message is given even while the assistant is
 * paused, because it may hold an emergency number.
 */
export function replyDirectly(understood: Understanding, setup: Setup): Composition {
  const { reader, intent, language, words, smallTalk, topic, mayBeQuestion } = understood;
  const replies = mayBeQuestion ? [answerAnywayButton(understood)] : [];
  const { emergencyMessage, pausedMessage } = setup.rules ?? {};
  if (intent === "danger") {
    const isReadable = emergencyMessage && languageOfMessage(emergencyMessage, "und") === language;
    const safety = [
      ...(isReadable ? [] : [mayBeQuestion ? words.maybeDanger : words.danger]),
      ...(emergencyMessage ? [emergencyMessage] : []),
    ];
    const next = topic?.message ?? (setup.isWithTeam ? undefined : words.afterDanger);
    return { ...leaveToPerson(mayBeQuestion || !next ? safety : [...safety, next]), replies };
  }
  const isForPerson = intent === "person" || intent === "distress" || intent === "complaint";
  if (topic || isForPerson) {
    // A hint of suicide, such as "life isn't worth it", often passes for distress, and a person may not reply for days.
    const crisis = intent === "distress" ? [words.crisis] : [];
    return { ...leaveToPerson([topic?.message ?? words[isForPerson ? intent : "topic"], ...crisis]), replies };
  }
  if (isPaused(reader, setup)) return leaveToPerson([pausedMessage ?? words.paused], null, "paused");
  return { ...fixedReply("answered", [words[smallTalk ?? "other"]]), replies };
}

/** The reply to a follow-up on a danger, such as "What do I do?" or "Can I use it again?". */
export function staySafe({ words }: Understanding, evidence: Evidence, { rules }: Setup): Composition {
  const texts = [words.maybeDanger, ...(rules?.emergencyMessage ? [rules.emergencyMessage] : []), words.stillUnsafe];
  return { ...leaveToPerson(texts, evidence), findings: { followsOn: "danger" } };
}

/**
 * The reply when the documents do not answer. Similar curated questions are offered before the topics, so that the
 * answer to a loose paraphrase is one press away.
 */
export function sayNotFound(
  understood: Understanding,
  evidence: Evidence,
  topics: SuggestedReply[],
  missing?: DraftSentence,
): Composition {
  const { reader, words, plan, last } = understood;
  if (understood.intent === "record") {
    const replies = understood.mayBeQuestion ? [answerAnywayButton(understood)] : [];
    return { ...leaveToPerson([`${words.noAccounts} ${words.topic}`], evidence), replies };
  }
  const { nearAnswers = [] } = evidence;
  const questions = new Set([...nearAnswers.map(({ title }) => title), ...topics.map(({ question }) => question)]);
  const finding = plan?.dayLostWording
    ? fixedSentence(words.notThen.replace("DAY", dayFormat(words).format(new Date(reader.day))))
    : (missing ?? fixedSentence(words.notFound));
  return {
    ...fixedReply("not_found", [], evidence),
    drafts: [finding, ...(last.missed && !reader.staff ? [fixedSentence(words.missedTwice)] : [])],
    replies: [...questions].map((question) => ({ label: question, question })),
    findings: { offered: nearAnswers.map(({ documentId, editionId }) => ({ documentId, editionId })) },
  };
}

export function askWhichProduct({ words, query }: Understanding, evidence: Evidence, products: string[]): Composition {
  return {
    ...fixedReply("clarify", [words.whichProduct], evidence),
    replies: products.map((product) => ({ label: product, question: query.question, product })),
    findings: { clarifying: "product" },
  };
}
