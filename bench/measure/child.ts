// The process that `runApart` starts.
import { once } from "node:events";
import { AppError, isAppError } from "@/lib/base/errors";
import type { Measure } from "./run-apart";

async function exchange(message: object | "ready"): Promise<{ input?: unknown }> {
  process.send?.(message);
  const [reply] = await once(process, "message");
  if (reply.stop) throw new AppError("internal", "The measurement was broken off.");
  return reply;
}

try {
  const { measure }: { measure: Measure<unknown, object> } = await import(process.argv[2] ?? "");
  await measure((await exchange("ready")).input, async (result) => void (await exchange(result)));
  process.exit(0);
} catch (error) {
  console.error(isAppError(error) ? error.message : error);
  process.exit(1);
}
