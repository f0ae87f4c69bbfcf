import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { config } from "@/lib/base/config";
import { AppError, messageOf } from "@/lib/base/errors";

/** The address at which this machine reaches the web server. */
export function localAddress(): string {
  const { FINEPRINT_HOST, PORT } = config();
  const host = ["0.0.0.0", "::"].includes(FINEPRINT_HOST) ? "127.0.0.1" : FINEPRINT_HOST;
  return `http://${host.includes(":") ? `[${host}]` : host}:${PORT}`;
}

/** Fails before the slow steps of a start, and not after them. */
export async function requireFreePort(): Promise<void> {
  const { FINEPRINT_HOST, PORT } = config();
  const probe = createServer().listen(PORT, FINEPRINT_HOST);
  await once(probe, "listening").catch((cause: NodeJS.ErrnoException) => {
    const message =
      cause.code === "EADDRINUSE"
        ? `Port ${PORT} is in use. Stop the program that has it, or set PORT to another.`
        : `Fineprint cannot listen on FINEPRINT_HOST and PORT: ${messageOf(cause)}`;
    throw new AppError("conflict", message, { cause });
  });
  await once(probe.close(), "close");
}

export async function waitUntilServing(signal: AbortSignal): Promise<void> {
  const isHealthy = (): Promise<boolean> =>
    fetch(`${localAddress()}/api/health`, { signal }).then(
      ({ ok }) => ok,
      () => false,
    );
  while (!(await isHealthy())) await sleep(100, undefined, { signal });
}
