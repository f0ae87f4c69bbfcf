// Loaded into the launcher's children, so that none outlives a launcher that was killed.
process.once("disconnect", () => process.kill(process.pid, "SIGTERM"));
process.channel?.unref();
