import { setTimeout as sleep } from "node:timers/promises";
import { listModelFaults } from "@/lib/answers/describe-answer-models";
import { prepareServerModels } from "@/lib/answers/trial/prepare-server-models";
import { log } from "@/lib/base/log";

const RETRY_MS = 60_000;

/** Tries the server's chat models and fetches a local judge, for as long as that takes. It says once when there is a fault. */
export async function keepPreparingModels(signal: AbortSignal): Promise<void> {
  try {
    let fault = await prepareServerModels();
    for (const { message, remedy } of await listModelFaults(null)) console.error(message, remedy);
    while (fault) {
      await sleep(RETRY_MS, null, { signal });
      fault = await prepareServerModels();
    }
  } catch (error) {
    if (!signal.aborted) log.error({ err: error }, "The generator or the judge could not be made ready");
  }
}
