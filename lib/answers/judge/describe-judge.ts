import { readServerTrial } from "@/lib/answers/trial/server-trials";
import { loadGenerator } from "@/lib/models/load-generator";
import { modelState } from "@/lib/platform/model-states";
import { chooseJudge } from "./choose-judge";
import { loadJudge } from "./load-judge";

export type JudgeStatus = {
  kind: "generator" | "local" | "none";
  name: string | null;
  /** Only "failed" needs an admin. */
  state: "ready" | "waiting" | "failed" | "off";
  /** For an admin: what judges, what follows from that, and what to do about a fault. */
  message: string;
};

/** The name under which a trial's progress and its outage are kept among the models' states. */
export const trialStateName = (model: string): string => `${model} in its trial`;

export async function describeJudge(): Promise<JudgeStatus> {
  const choice = chooseJudge();
  const meanwhile = `${loadGenerator() ? "Answers are quoted, and silence" : "Silence"} is decided from search scores`;
  if (choice.kind === "none")
    return { kind: "none", name: null, state: "off", message: `FINEPRINT_JUDGE is off. ${meanwhile}.` };

  const { kind } = choice;
  const name = kind === "local" ? choice.name : choice.model.name;
  const trial = kind === "generator" ? await readServerTrial(choice.model) : null;
  if (trial) {
    if (await loadJudge())
      return { kind, name, state: "ready", message: `${name} passed its trial, and checks each written sentence.` };
    const remedy = "Name a better model, or run `fineprint eval --trial` to try it again.";
    return { kind, name, state: "failed", message: `${name} may not write or judge. ${meanwhile}. ${remedy}` };
  }
  if (kind === "local" && (await loadJudge())) {
    const message = `The local model ${name} is the judge. It reads only English, and is wrong about one claim in four.`;
    return { kind, name, state: "ready", message };
  }
  const fault = (await modelState(kind === "local" ? name : trialStateName(name)))?.error;
  if (fault)
    return { kind, name, state: "failed", message: `${fault} ${meanwhile}. Fineprint tries again every minute.` };
  const step = kind === "local" ? "is being fetched" : "is in its trial";
  return { kind, name, state: "waiting", message: `The judge ${name} ${step}. ${meanwhile} until then.` };
}
