import { log } from "@/lib/base/log";
import { once } from "@/lib/base/once";
import { loadEmbedder } from "@/lib/models/load-embedder";
import { intentEmbedder } from "@/lib/models/locate-model";
import { type Classified, decideIntent, embedMessage } from "./decide-intent";
import { openHead } from "./head";
import weights from "./weights.json";

/** What a message wants, read on its own. Null while the embedder cannot be had; nothing is downloaded. */
export async function classifyIntent(message: string): Promise<Classified | null> {
  try {
    const embedder = await loadEmbedder(intentEmbedder);
    const score = once("intent-head", () => openHead(weights.head));
    return embedder && decideIntent(score, await embedMessage(embedder, message));
  } catch (error) {
    log.warn({ err: error }, "A message is taken for a question, since its intent could not be classified");
    return null;
  }
}
