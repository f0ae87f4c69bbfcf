import type { YesOrNo } from "@/lib/models/model";
import type { Judge } from "./judge";
import { narrowClauses } from "./narrow-clauses";
export function localJudge(model: YesOrNo, timeoutMs: number): Judge {
  const ask = async (prompt: string): Promise<number> =>
    1 / (1 + Math.exp(-(await model.ask(prompt, AbortSignal.timeout(timeoutMs)))));
  return {
    name: model.name,
    kind: "local",
    reads: (language) => language === "en",
    supports: async ({ clauses, sentence }) => ({
      score: await ask(
        `${narrowClauses(clauses, sentence, 650)}\nBased on the paragraph above can we conclude that "${sentence}"? Yes or no?`,
      ),
    }),
    answers: async ({ clauses, question }) => ({
      score: await ask(
        `Passage: ${clauses[0]}\n\nQuestion: ${question}\n\nDoes the passage contain the answer to the question? Yes or no?`,
      ),
    }),
  };
}
