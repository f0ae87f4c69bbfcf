import type { StoredSentence } from "@/db/schema/answers";
import type { Answer, AnswerEvent, Citation, Sentence } from "@/lib/answers/answer";
import type { OpenClause } from "@/lib/answers/citations/open-clauses";
import type { Draft, Quote } from "@/lib/answers/draft";

/** What has been said so far in one answer. It numbers citations as sentences first use them. */
export class Transcript {
  readonly sentences: StoredSentence[] = [];
  readonly citations: Citation[] = [];
  readonly quotes: Quote[] = [];
  readonly #clauses: Map<string, OpenClause>;

  constructor(clauses: Map<string, OpenClause> = new Map()) {
    this.#clauses = clauses;
  }

  *say({ quotes, opens, from, ...shown }: Draft): Generator<AnswerEvent> {
    const citations: number[] = [];
    for (const quote of quotes) {
      const { clause, start, end } = quote;
      let index = this.citations.findIndex((c) => c.clauseId === clause.id && c.start === start && c.end === end);
      if (index < 0) {
        const citation = this.#clauses.get(clause.id)?.cite(quote);
        if (!citation) throw new Error("A sentence cites a clause from outside its turn.");
        index = this.citations.push(citation) - 1;
        this.quotes.push(quote);
        yield { type: "citation", index, citation };
      }
      citations.push(index);
    }
    const last = this.sentences.at(-1);
    const sentence = { ...shown, citations, group: last ? last.group + Number(opens) : 0 };
    const passages = [...quotes.map(({ passage }) => passage), ...(from ? [from] : [])];
    this.sentences.push({ ...sentence, documentIds: [...new Set(passages.map(({ documentId }) => documentId))] });
    yield { type: "sentence", sentence };
  }

  toAnswer(result: Pick<Answer, "id" | "outcome" | "mode" | "replies">): Answer {
    const sentences = this.sentences.map(asSent);
    return { ...result, text: plainText(sentences), sentences, citations: this.citations };
  }
}

export function asSent({ documentIds, ...sentence }: StoredSentence): Sentence {
  return sentence;
}

export function plainText(sentences: Sentence[]): string {
  const gapBefore = (sentence: Sentence, last: Sentence | undefined): string => {
    if (!last) return "";
    if (sentence.section !== last.section) return "\n\nAlso applies:\n";
    if (sentence.group !== last.group) return "\n\n";
    return sentence.kind === "statement" && last.kind === "statement" ? " " : "\n";
  };
  return sentences.map((sentence, at) => gapBefore(sentence, sentences[at - 1]) + sentence.text).join("");
}
