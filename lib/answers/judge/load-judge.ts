import { readServerTrial } from "@/lib/answers/trial/server-trials";
import { config } from "@/lib/base/config";
import { loadYesOrNo } from "@/lib/models/load-yes-or-no";
import { chooseJudge } from "./choose-judge";
import { generatorJudge } from "./generator-judge";
import type { Judge } from "./judge";
import { localJudge } from "./local-judge";

/** Null while the local model has not arrived, and for a generator that has not passed its trial. */
export async function loadJudge(): Promise<Judge | null> {
  const choice = chooseJudge();
  if (choice.kind === "generator") {
    const grade = (await readServerTrial(choice.model))?.grade;
    return grade === "writes" || grade === "judges" ? generatorJudge(choice.model) : null;
  }
  const model = choice.kind === "local" ? await loadYesOrNo(choice.name).catch(() => null) : null;
  return model && localJudge(model, config().FINEPRINT_JUDGE_TIMEOUT_SECONDS * 1000);
}
