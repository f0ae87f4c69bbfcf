import { withDatabase } from "@/bin/launcher/reach-database";
import { chooseJudge } from "@/lib/answers/judge/choose-judge";
import { describeJudge } from "@/lib/answers/judge/describe-judge";
import { tryJudge } from "@/lib/answers/judge/try-judge";
import { AppError } from "@/lib/base/errors";
import { report } from "./report";

/** Gives the judge its trial again, and stores the result in the installation's own database. Resolves to whether it passed. */
export async function runTrial(json: boolean): Promise<boolean> {
  const choice = chooseJudge();
  if (choice.kind !== "generator") {
    const remedy = "Set OPENAI_API_KEY or OPENAI_BASE_URL, and leave FINEPRINT_JUDGE unset.";
    throw new AppError("invalid_request", `Only a generator has a trial, and none is set to judge. ${remedy}`);
  }
  return withDatabase(async () => {
    const trial = await tryJudge(choice.model);
    await report(json, trial, (await describeJudge()).message);
    return trial.passed;
  });
}
