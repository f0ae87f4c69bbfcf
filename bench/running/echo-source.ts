import type { Asked } from "@/lib/answers/testing/scripted-generator";

/** A written answer that passes the checks whatever was asked: the best source's longest sentence, a few times. */
export function echoSource({ question, sources: [best] }: Asked): string {
  if (!best) return question;
  const sentences = best.text.split(/(?<=[.!?])\s+|\n/).filter((sentence) => sentence.length < 300);
  const longest = sentences.reduce((kept, each) => (each.length > kept.length ? each : kept), "");
  return Array.from({ length: 3 }, () => `${longest.replace(/[.:;]$/, "")}. [${best.id}]`).join("\n\n");
}
