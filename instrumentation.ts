export async function register(): Promise<void> {
  if (process.env.NEXT_RUNTIME !== "nodejs") return;
  const { prepareWebProcess } = await import("./bin/prepare-web-process");
  await prepareWebProcess();
}
