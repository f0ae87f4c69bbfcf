import type { TimedModel } from "@/lib/answers/ask-generator";
import { config } from "@/lib/base/config";
import { loadGenerator, loadJudgingModel } from "@/lib/models/load-generator";

/** A chat model that the environment names. The role "judge" is a second model, which only judges. */
export type ServerModel = TimedModel & { role: "generator" | "judge" };

export type JudgeChoice<Model> =
  { kind: "generator"; model: Model } | { kind: "local"; name: string } | { kind: "none" };

export function serverGenerator(): ServerModel | null {
  const model = loadGenerator();
  return model && { ...model, role: "generator", timeoutMs: config().FINEPRINT_CHAT_TIMEOUT_SECONDS * 1000 };
}

/** The judge that the environment asks for, whether or not it is ready. */
export function serverJudge(): JudgeChoice<ServerModel> {
  const { FINEPRINT_JUDGE, FINEPRINT_LOCAL_JUDGE, FINEPRINT_JUDGE_TIMEOUT_SECONDS } = config();
  if (FINEPRINT_JUDGE === "off") return { kind: "none" };
  const model = FINEPRINT_JUDGE === "auto" ? loadJudgingModel() : null;
  if (!model) return { kind: "local", name: FINEPRINT_LOCAL_JUDGE };
  const generator = loadGenerator();
  const role = generator?.name === model.name && generator.address === model.address ? "generator" : "judge";
  return { kind: "generator", model: { ...model, role, timeoutMs: FINEPRINT_JUDGE_TIMEOUT_SECONDS * 1000 } };
}

/** Whether a generator's sentences go to the local judge. Otherwise only `POST /checks` needs it, and fetches it then. */
export function isWritingJudgedLocally(): boolean {
  return config().FINEPRINT_JUDGE === "local";
}

/** Those that must pass a trial: the generator, then a second one that judges. */
export function serverModels(): ServerModel[] {
  const judge = serverJudge();
  return [
    serverGenerator() ?? [],
    judge.kind === "generator" && judge.model.role === "judge" ? judge.model : [],
  ].flat();
}
