import { readerFor } from "@/lib/access/readers/reader";
import type { Member } from "@/lib/access/scopes";
import type { AnswerOutcome } from "@/lib/answers/answer";
import type { AnswerModels } from "@/lib/answers/models/choose-models";
import type { FinishedTurn } from "@/lib/answers/record/record-turn";
import { takeTurn } from "@/lib/answers/take-turn";
import { loadEmbedder } from "@/lib/models/load-embedder";
import { loadWording } from "@/lib/search/load-wording";
import type { Passage, RankedPassage } from "@/lib/search/passage";
import { findLoss, type Loss } from "./find-loss";
import { findQuotes, holdsQuote, lettersAndDigits, type ShownText } from "./find-quotes";
import { judgeAnswer } from "./judge-answer";
import { type Corpus, filesOf, shownFrom } from "./load-corpus";
import { meanOf, type Scores } from "./measures";
import type { LabelledQuestion } from "./read-set";
import { fallbackWarning, READ_CHARACTERS, scoreQuality, scoreSupport } from "./score-answer";
import { scoreContext, scoreRanking } from "./score-context";

export type QuestionResult = {
  id: string;
  question: string;
  outcome: AnswerOutcome;
  answer: string;
  scores: Scores;
  lostAt: Loss | null;
  /** Why the answer was quoted although a generator is set, or why it was not judged. */
  warning?: string;
};

export async function evaluateQuestion(
  owner: Member,
  corpus: Corpus,
  labelled: LabelledQuestion,
  models: AnswerModels,
): Promise<QuestionResult> {
  const { id, question, history, evidence } = labelled;
  const reader = await readerFor(owner, labelled.asker);
  const wording = await loadWording(reader);
  const language = wording?.languages[0] ?? null;
  const turn = await takeTurn(reader, { question, history }, models);
  const { outcome, text } = turn.answer;
  const answered = outcome === "answered";

  const scores = labelled.answerable ? scoreEvidence(corpus, labelled, turn) : { declined: Number(!answered) };
  if (answered) scores.support = scoreSupport(turn.answer, corpus.clauseTexts, language);
  if (labelled.answerable && labelled.answer) scores.quality = scoreQuality(labelled.answer, turn.answer, language);
  let warning = fallbackWarning(turn);
  if (answered && models.generator && wording) {
    const judged = {
      question: turn.record.understood?.question ?? question,
      answer: text,
      context: turn.passages.map(textOf),
    };
    const { judgeFault, ...verdicts } = await judgeAnswer(
      judged,
      models.generator,
      await loadEmbedder(wording.embedder),
    );
    Object.assign(scores, verdicts);
    warning ??= judgeFault;
  }

  const readable = filesOf(corpus, wording?.readings.keys() ?? []);
  const mayReadEvidence = evidence.some(({ document }) => readable.has(document));
  return { id, question, outcome, answer: text, scores, lostAt: findLoss(scores, mayReadEvidence), warning };
}

const textOf = ({ title, text }: Passage): string => `${title}\n${text}`;

function scoreEvidence(
  corpus: Corpus,
  { evidence }: LabelledQuestion,
  { record, passages, answer }: FinishedTurn,
): Scores {
  const candidates = record.search?.stages.fused ?? [];
  const context = passages.map(({ editionId, text }) => shownFrom(corpus, editionId, text));
  const quoted = answer.citations.map(({ editionId, quote }) => shownFrom(corpus, editionId, quote));
  const wordsOf = (document: string): string[] =>
    [...corpus.readings.values()].flatMap(({ file, words }) => (file === document ? words : []));
  return {
    coverage: meanOf(evidence.map(({ document, quote }) => holdsQuote(wordsOf(document), lettersAndDigits(quote)))),
    recall: meanOf(findQuotes(evidence, joinNeighbours(corpus, candidates))),
    ...scoreRanking(evidence, context),
    ...scoreContext(evidence, context),
    answered: Number(answer.outcome === "answered"),
    cited: Number(findQuotes(evidence, quoted, READ_CHARACTERS).includes(true)),
  };
}

/** Joins candidates that are adjacent in their document, because a long quote can span several. */
function joinNeighbours({ readings }: Corpus, candidates: RankedPassage[]): ShownText[] {
  const runs: ShownText[] = [];
  const inOrder = candidates.toSorted((a, b) => a.readingId.localeCompare(b.readingId) || a.passage - b.passage);
  inOrder.forEach(({ readingId, passage }, at) => {
    const [reading, before, run] = [readings.get(readingId), inOrder[at - 1], runs.at(-1)];
    const text = reading?.passages[passage] ?? "";
    if (run && before?.readingId === readingId && before.passage === passage - 1) run.text += `\n${text}`;
    else runs.push({ document: reading?.file ?? "", text });
  });
  return runs;
}
