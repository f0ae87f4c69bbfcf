import type { ServerModel } from "@/lib/answers/trial/server-trials";
import { config } from "@/lib/base/config";
import { loadGenerator, loadJudgingModel } from "@/lib/models/load-generator";

type JudgeChoice = { kind: "generator"; model: ServerModel } | { kind: "local"; name: string } | { kind: "none" };

/** The generator that the settings name, whether or not it has been tried. */
export function serverGenerator(): ServerModel | null {
  const model = loadGenerator();
  return model && { ...model, role: "generator", timeoutMs: config().FINEPRINT_CHAT_TIMEOUT_SECONDS * 1000 };
}

/** The judge that the settings ask for, whether or not it is ready. One form never stands in for the other. */
export function chooseJudge(): JudgeChoice {
  const { FINEPRINT_JUDGE, FINEPRINT_LOCAL_JUDGE, FINEPRINT_JUDGE_TIMEOUT_SECONDS } = config();
  if (FINEPRINT_JUDGE === "off") return { kind: "none" };
  const model = FINEPRINT_JUDGE === "auto" ? loadJudgingModel() : null;
  if (!model) return { kind: "local", name: FINEPRINT_LOCAL_JUDGE };
  const generator = loadGenerator();
  const role = generator?.name === model.name && generator.address === model.address ? "generator" : "judge";
  return { kind: "generator", model: { ...model, role, timeoutMs: FINEPRINT_JUDGE_TIMEOUT_SECONDS * 1000 } };
}

/** The chat models that must pass a trial: the generator, and a second one that judges. */
export function serverModels(): ServerModel[] {
  const judge = chooseJudge();
  return [
    serverGenerator() ?? [],
    judge.kind === "generator" && judge.model.role === "judge" ? judge.model : [],
  ].flat();
}
