import { unstable_isUnrecognizedActionError, unstable_rethrow } from "next/navigation";
import type { Outcome } from "./outcome";

/** Turns a lost connection into a refusal like any other, so that the page and what was typed in it stay. */
export async function callAction<Value>(action: () => Promise<Outcome<Value>>): Promise<Outcome<Value>> {
  try {
    return await action();
  } catch (error) {
    unstable_rethrow(error);
    const sentence = unstable_isUnrecognizedActionError(error)
      ? "Fineprint has been updated since this page was opened. Reload it and try again."
      : "The server did not answer. Check your connection and try again.";
    return { ok: false, code: "unavailable", error: sentence };
  }
}
