import { and, eq } from "drizzle-orm";
import { database } from "@/db/client";
import { judgeTrials } from "@/db/schema/global";
import type { Generator } from "@/lib/answers/models";
import { statusOf } from "@/lib/answers/record/answer-record";
import { AppError } from "@/lib/base/errors";
import { generatorJudge, NoVerdict } from "./generator-judge";
import { YES } from "./judge";
import { PASS_MARK, TRIAL_CLAIMS } from "./trial-claims";

type Trial = { model: string; address: string; right: number; outOf: number; passed: boolean };

function trialOf({ name, address }: Generator, right: number): Trial {
  return { model: name, address, right, outOf: TRIAL_CLAIMS.length, passed: right >= PASS_MARK };
}

/**
 * Asks a model about the trial's claims, with no rules to help it, and stores the result. A reply with no verdict is a
 * wrong one. An outage says nothing of the model, so it throws and stores nothing.
 */
export async function tryJudge(model: Generator): Promise<Trial> {
  const judge = generatorJudge(model);
  let right = 0;
  // One at a time, since a small server queues the others and they would run out of time.
  for (const { supported, ...claim } of TRIAL_CLAIMS) {
    try {
      right += Number((await judge.supports(claim)).score >= YES === supported);
    } catch (error) {
      if (!(error instanceof NoVerdict)) throw outage(model, error);
    }
  }
  const set = { right, triedAt: new Date() };
  await database()
    .insert(judgeTrials)
    .values({ model: model.name, address: model.address, ...set })
    .onConflictDoUpdate({ target: [judgeTrials.model, judgeTrials.address], set });
  return trialOf(model, right);
}

/** Null until the model has been tried at this address. */
export async function readTrial(model: Generator): Promise<Trial | null> {
  const [row] = await database()
    .select()
    .from(judgeTrials)
    .where(and(eq(judgeTrials.model, model.name), eq(judgeTrials.address, model.address)));
  return row ? trialOf(model, row.right) : null;
}

function outage({ name }: Generator, error: unknown): AppError {
  const status = statusOf(error);
  const isLate = error instanceof Error && error.name === "TimeoutError";
  const cause = isLate
    ? "it took longer than FINEPRINT_JUDGE_TIMEOUT_SECONDS"
    : status
      ? `its server answered with status ${status}`
      : "its server cannot be reached";
  return new AppError("unavailable", `${name} could not be tried as the judge: ${cause}.`);
}
