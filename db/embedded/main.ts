// The embedded database's own process. It tells its parent when it serves, and ends when the parent lets go of it.
import { setFlagsFromString } from "node:v8";
import { messageOf } from "@/lib/base/errors";
import { openEmbedded } from "./open-embedded";

// By default V8 optimises so much of PostgreSQL that this costs seconds more than it saves. Hot code still is.
setFlagsFromString("--wasm-tiering-budget=1000000000");

// Ctrl-C reaches every process of the terminal. This one must outlast its clients, so it waits for the parent.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => {});
const released = new Promise((resolve) => process.once("disconnect", resolve));

try {
  const close = await openEmbedded(String(process.argv[2]));
  if (process.connected) process.send?.({ ready: true });
  await released;
  await close();
  process.exit(0);
} catch (error) {
  process.send?.({ error: messageOf(error) }, () => process.exit(1));
}
