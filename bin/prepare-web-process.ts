import { serverGenerator, serverJudge } from "@/lib/answers/trial/server-models";
import { classifyIntent } from "@/lib/answers/understand/intents/classify-intent";
import { config } from "@/lib/base/config";
import { log } from "@/lib/base/log";
import { loadEmbedder } from "@/lib/models/load-embedder";
import { loadLexicon } from "@/lib/models/load-lexicon";
import { loadReranker } from "@/lib/models/load-reranker";
import { loadYesOrNo } from "@/lib/models/load-yes-or-no";
import { stampPeerAddresses } from "@/lib/platform/client-address";
import { finishServing } from "@/lib/platform/serving/finish-serving";
import { guardConsole } from "@/lib/platform/serving/guard-console";
import { watchRequests } from "@/lib/platform/serving/watch-requests";
import { startTelemetry } from "@/lib/platform/telemetry/start-telemetry";

export async function prepareWebProcess(): Promise<void> {
  stampPeerAddresses();
  watchRequests();
  if (process.env.NODE_ENV === "production") guardConsole();
  const stopTelemetry = await startTelemetry("fineprint-web");
  // The launcher sets this, which makes Next leave the signals to us.
  if (process.env.NEXT_MANUAL_SIG_HANDLE) {
    const asked = new Promise((resolve) => {
      for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, resolve);
    });
    void asked
      .then(finishServing)
      .then(stopTelemetry)
      .finally(() => process.exit(0));
  }
  warmUpModels();
}

/** Starts the models' threads in the background, so that the first question is as quick as the second. */
function warmUpModels(): void {
  const { FINEPRINT_EMBEDDER, FINEPRINT_RERANKER } = config();
  const isLocal = (name: string): boolean => !name.startsWith("hosted:");
  const warmUp = async (): Promise<void> => {
    // With a generator it is only a fallback, and takes no memory until it is needed.
    if (!serverGenerator()) await classifyIntent("ready");
    await loadLexicon(FINEPRINT_EMBEDDER);
    if (isLocal(FINEPRINT_EMBEDDER)) await (await loadEmbedder(FINEPRINT_EMBEDDER))?.embed(["ready"], "query");
    if (isLocal(FINEPRINT_RERANKER))
      await (await loadReranker(FINEPRINT_RERANKER))?.score("ready", Array(16).fill("ready"));
    const judge = serverJudge();
    if (judge.kind === "local") await (await loadYesOrNo(judge.name))?.ask("Ready?");
  };
  warmUp().catch((error: unknown) => log.warn({ err: error }, "The models could not be loaded"));
}
