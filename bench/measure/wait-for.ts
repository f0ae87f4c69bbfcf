import { setTimeout as sleep } from "node:timers/promises";
import { AppError, messageOf } from "@/lib/base/errors";

/** Asks until `look` gives something. A failure counts as "not yet", and the last one is told if time runs out. */
export async function waitFor<Value>(
  what: string,
  look: () => Promise<Value | false | null | undefined> | Value | false | null | undefined,
  seconds = 180,
): Promise<Value> {
  let fault = "";
  for (const deadline = Date.now() + seconds * 1000; Date.now() < deadline; await sleep(250)) {
    try {
      const value = await look();
      if (value) return value;
    } catch (error) {
      fault = ` ${messageOf(error)}`;
    }
  }
  throw new AppError("internal", `Waited ${seconds} s for ${what}.${fault}`);
}
