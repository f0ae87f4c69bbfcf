import { once } from "node:events";
import { createServer } from "node:net";

/** Below those that the system gives to outgoing connections, so that none is taken while its server is down. */
const PORTS = { first: 20_000, count: 12_000 };

let next = Math.floor(Math.random() * PORTS.count);

export async function freePort(): Promise<number> {
  const port = PORTS.first + (next++ % PORTS.count);
  const probe = createServer().listen(port, "127.0.0.1");
  try {
    await once(probe, "listening");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EADDRINUSE") return freePort();
    throw error;
  }
  await once(probe.close(), "close");
  return port;
}
