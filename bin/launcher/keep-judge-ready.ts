import { setTimeout as sleep } from "node:timers/promises";
import { describeJudge } from "@/lib/answers/judge/describe-judge";
import { prepareJudge } from "@/lib/answers/judge/prepare-judge";
import { log } from "@/lib/base/log";

const RETRY_MS = 60_000;

/** Gets the judge ready in the background, for as long as that takes, and says once when there is a fault. */
export async function keepJudgeReady(signal: AbortSignal): Promise<void> {
  try {
    let fault = await prepareJudge();
    const { state, message } = await describeJudge();
    if (state === "failed") console.error(message);
    while (fault) {
      await sleep(RETRY_MS, null, { signal });
      fault = await prepareJudge();
    }
  } catch (error) {
    if (!signal.aborted) log.error({ err: error }, "The judge could not be made ready");
  }
}
