import { type Judge, type Ruling, YES } from "@/lib/answers/judge/judge";
import { log } from "@/lib/base/log";
import { inStage } from "@/lib/platform/telemetry/in-stage";
import { languageOfMessage } from "@/lib/search/language-of-message";
import { checkClaim } from "./check-claim";
import type { Claim, Fault } from "./claim";

/** `ruling` is null unless the judge gave one. */
export type Finding = { objection: Fault | "unsupported" | "judge-failed" | "language" | null; ruling: Ruling | null };

/** The check that every written sentence goes through: the rules, which no judge overrules, and then the judge. */
export async function verifyClaim(claim: Claim & { headings?: string }, judge: Judge): Promise<Finding> {
  const fault = checkClaim(claim);
  if (fault) return { objection: fault, ruling: null };
  const { text, evidence, headings, question = "" } = claim;
  if (![text, evidence].every((words) => judge.reads(languageOfMessage(words))))
    return { objection: "language", ruling: null };
  try {
    const ruling = await inStage("answer.check", () =>
      judge.supports({
        question,
        clauses: headings ? `${headings}\n${evidence}` : evidence,
        sentence: text,
      }),
    );
    return { objection: ruling.score >= YES ? null : "unsupported", ruling };
  } catch (error) {
    log.warn({ model: judge.name, err: error }, "The judge gave no verdict, so a sentence is withheld");
    return { objection: "judge-failed", ruling: null };
  }
}
