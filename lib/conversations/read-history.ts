import type { Reader } from "@/lib/access/scopes";
import { readAnswers } from "@/lib/answers/record/read-answers";
import { plainText } from "@/lib/answers/record/transcript";
import type { Turn } from "@/lib/search/passage";

const EXCHANGES = 6;

/** The last turns that had a topic. They go to models, so they hold only words that the reader may still open. */
export async function readHistory(reader: Reader, conversationId: string): Promise<Turn[]> {
  const answers = await readAnswers(reader, conversationId, EXCHANGES);
  return answers
    .filter(({ intent }) => intent !== "small_talk")
    .flatMap(({ id, question, outcome, sentences, citations }): Turn[] => {
      // Of the sentences that cite nothing, a question back is needed to make sense of the reply to it.
      const open = sentences.filter(({ section, quoted, caution, deleted, citations: cited }) =>
        cited.length
          ? section === "answer" && cited.every((index) => citations.has(index))
          : outcome !== "not_found" && !quoted && !caution && !deleted,
      );
      return [
        { role: "user", content: question },
        { role: "assistant", content: plainText(open), answerId: id },
      ];
    });
}
