// Loaded into the launcher's children, so that none outlives a launcher that was killed.
// `next dev` passes the flag on to a child of its own, which needs its channel to keep it alive.
if (process.ppid === Number(process.env.FINEPRINT_LAUNCHER_PID)) {
  process.once("disconnect", () => process.kill(process.pid, "SIGTERM"));
  process.channel?.unref();
}
