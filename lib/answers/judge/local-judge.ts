import { log } from "@/lib/base/log";
import { withDeadline } from "@/lib/base/start-deadline";
import type { YesOrNo } from "@/lib/models/model";
import type { LocalJudge, Ruling } from "./judge";
import { narrowClauses } from "./narrow-clauses";
import { oddsFromWords } from "./odds-from-words";

/** In characters: what is read for a sentence, and of each of the best passages for a question. */
const READ = { sentence: 650, question: [400, 250, 200] };
/** The model is too sure of itself. This is what its log-odds are worth beside the words' own. */
const MODEL_WEIGHT = 0.47;

/**
 * Flan-T5 as the judge. Both prompts are in forms that it was trained on. For a sentence it is offered "impossible to
 * say" too, since it otherwise says yes to whatever the clauses do not contradict.
 */
export function localJudge(model: YesOrNo, timeoutMs: number): LocalJudge {
  const ask = (prompt: string): Promise<number> =>
    withDeadline(timeoutMs, (deadline) => {
      const late = new Promise<never>((_, reject) => deadline.addEventListener("abort", () => reject(deadline.reason)));
      return Promise.race([model.ask(prompt, deadline), late]);
    }).catch((error: unknown) => {
      log.warn({ model: model.name, err: error }, "The judge gave no verdict");
      return Number.NaN;
    });
  return {
    name: model.name,
    kind: "local",
    reads: (language) => language === "en",
    async supports(claim) {
      const { sentence } = claim;
      const paragraph = narrowClauses(claim.clauses, sentence, READ.sentence);
      const options = "OPTIONS:\n- Yes\n- It's impossible to say\n- No";
      const odds = await ask(
        `${paragraph}\n\nBased on the paragraph above can we conclude that "${sentence}"?\n\n${options}`,
      );
      return rulingOf(MODEL_WEIGHT * odds + oddsFromWords(claim));
    },
    async answers({ searched, clauses }) {
      const best = READ.question.flatMap((length, at) =>
        clauses[at] ? narrowClauses(clauses[at], searched, length) : [],
      );
      const task = "Does the passage contain the answer to the question? Yes or no?";
      return rulingOf(await ask(`Passage: ${best.join("\n")}\n\nQuestion: ${searched}\n\n${task}`));
    },
  };
}

function rulingOf(odds: number): Ruling {
  return { score: Number.isNaN(odds) ? null : 1 / (1 + Math.exp(-odds)) };
}
