import { basename } from "node:path";
import type { ModelCard } from "./model-card";

/** E5 models need their prefixes, and state them only in prose. */
export function familyPrefixes(name: string): ModelCard["prefixes"] {
  const isE5 = /(^|-)e5-(small|base|large)/i.test(basename(name));
  return isE5 ? { query: "query: ", passage: "passage: " } : { query: "", passage: "" };
}
