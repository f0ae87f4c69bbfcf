import type { StoredSentence } from "@/db/schema/answers";

/** Leaves only the place of each sentence that holds words of a deleted document. */
export function redactSentences(sentences: StoredSentence[], isDeleted: (id: string) => boolean): StoredSentence[] {
  return sentences.map((sentence) => {
    if (!sentence.documentIds.some(isDeleted)) return sentence;
    const { section, group } = sentence;
    const nothing = { citations: [], documentIds: [], quoted: false };
    return { text: "source deleted", kind: "statement", section, group, ...nothing, deleted: true };
  });
}
