// The embedded database's own process. It tells its parent when it serves, and ends when the parent lets go of it.
import { messageOf } from "@/lib/base/errors";
import { openEmbedded } from "./open-embedded";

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
