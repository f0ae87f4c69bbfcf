import { inWorkspace, type Scope } from "@/db/workspace-transaction";
import { log } from "@/lib/base/log";
import { loadEmbedder } from "@/lib/models/load-embedder";
import type { Embedder } from "@/lib/models/model";
import { embedderFor, generationIn } from "@/lib/search/generations";

/** The embedder that the workspace searches with, or would. Null while it cannot be had; nothing is downloaded. */
export async function activeEmbedder(scope: Scope): Promise<Embedder | null> {
  const generation = await inWorkspace(scope, (tx) => generationIn(tx, "active"));
  return loadEmbedder(generation?.embedder ?? embedderFor("en")).catch((error: unknown) => {
    log.warn({ err: error }, "Questions are compared by their words alone");
    return null;
  });
}
