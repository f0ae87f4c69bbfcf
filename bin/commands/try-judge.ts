import { openDatabase } from "@/bin/launcher/open-database";
import { chooseJudge } from "@/lib/answers/judge/choose-judge";
import { describeJudge } from "@/lib/answers/judge/describe-judge";
import { tryJudge } from "@/lib/answers/judge/try-judge";
import { AppError, isAppError } from "@/lib/base/errors";

/** Gives the judge its trial again, and stores the result in the installation's own database. Resolves to whether it passed. */
export async function runTrial(json: boolean): Promise<boolean> {
  const choice = chooseJudge();
  if (choice.kind !== "generator") {
    const remedy = "Set OPENAI_API_KEY or OPENAI_BASE_URL, and leave FINEPRINT_JUDGE unset.";
    throw new AppError("invalid_request", `Only a generator has a trial, and none is set to judge. ${remedy}`);
  }
  const database = await openDatabase().catch((error: unknown) => {
    // A Fineprint that is running holds the embedded database, and shares it.
    if (isAppError(error) && error.message.startsWith("Another Fineprint")) return null;
    throw error;
  });
  try {
    const trial = await tryJudge(choice.model);
    console.log(json ? JSON.stringify(trial, null, 2) : (await describeJudge()).message);
    return trial.passed;
  } finally {
    await database?.close();
  }
}
