import type { Reader } from "@/lib/access/scopes";
import { readAnswers } from "@/lib/answers/record/read-answers";
import { plainText } from "@/lib/answers/record/transcript";
import { replyToSmallTalk } from "@/lib/answers/understand/small-talk";
import type { Turn } from "@/lib/search/passage";

const EXCHANGES = 6;

/** The last turns that had a topic. They go to models, so they hold only words that the reader may still open. */
export async function readHistory(reader: Reader, conversationId: string): Promise<Turn[]> {
  const answers = await readAnswers(reader, conversationId, EXCHANGES);
  return answers
    .filter(({ question }) => !replyToSmallTalk(question))
    .flatMap(({ question, sentences, citations }): Turn[] => {
      const open = sentences.filter(
        ({ section, citations: cited }) =>
          section === "answer" && cited.length > 0 && cited.every((index) => citations.has(index)),
      );
      return [
        { role: "user", content: question },
        { role: "assistant", content: plainText(open) },
      ];
    });
}
