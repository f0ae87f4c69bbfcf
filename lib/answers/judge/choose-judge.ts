import type { Generator } from "@/lib/answers/models";
import { config } from "@/lib/base/config";
import { loadJudgingModel } from "@/lib/models/load-generator";

type JudgeChoice = { kind: "generator"; model: Generator } | { kind: "local"; name: string } | { kind: "none" };

/** The judge that the settings ask for, whether or not it is ready. One form never stands in for the other. */
export function chooseJudge(): JudgeChoice {
  const { FINEPRINT_JUDGE, FINEPRINT_LOCAL_JUDGE, FINEPRINT_JUDGE_TIMEOUT_SECONDS } = config();
  if (FINEPRINT_JUDGE === "off") return { kind: "none" };
  const model = FINEPRINT_JUDGE === "auto" ? loadJudgingModel() : null;
  if (!model) return { kind: "local", name: FINEPRINT_LOCAL_JUDGE };
  return { kind: "generator", model: { ...model, timeoutMs: FINEPRINT_JUDGE_TIMEOUT_SECONDS * 1000 } };
}
