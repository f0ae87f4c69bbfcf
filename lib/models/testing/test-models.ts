import { config } from "@/lib/base/config";
import { pinnedEmbedder } from "@/lib/models/locate-model";

const defaults = config({});

/** Every model that a test loads. */
export const testModels = {
  embedder: { name: defaults.FINEPRINT_EMBEDDER, role: "embedder" },
  reranker: { name: defaults.FINEPRINT_RERANKER, role: "reranker" },
  multilingual: { name: defaults.FINEPRINT_MULTILINGUAL_EMBEDDER, role: "embedder" },
  intents: { name: pinnedEmbedder, role: "embedder" },
  judge: { name: defaults.FINEPRINT_LOCAL_JUDGE, role: "judge" },
  readyExport: { name: "Xenova/all-MiniLM-L6-v2", role: "embedder" },
} as const;
