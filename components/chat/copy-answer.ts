import type { Citation } from "@/lib/answers/answer";
import type { ChatMessage } from "@/lib/conversations/chat-message";
import { badgesOf, type Run, readAnswer } from "./read-answer";
import type { Wording } from "./wording";

/** An answer as plain text with numbered sources, each with its edition and its address. */
export function copyAnswer(message: ChatMessage, wording: Wording, origin: string): string {
  const { main, also } = readAnswer(message);
  const sources: Citation[] = [];
  const numberOf = (source: Citation): number =>
    sources.findIndex(({ clauseId }) => clauseId === source.clauseId) + 1 || sources.push(source);
  const write = (run: Run): string => {
    const lines = run.map(({ kind, text, sources: cited }) => {
      const numbers = new Set(cited.flatMap((source) => (source ? ` [${numberOf(source)}]` : [])));
      return `${kind === "item" ? "- " : ""}${text}${[...numbers].join("")}`;
    });
    return [...badgesOf(run, wording).map((badge) => `${badge}:`), ...lines].join("\n");
  };
  const paragraphs = [...main.map(write), ...(also.length ? [`${wording.answer.also}:`, ...also.map(write)] : [])];
  const listed = sources.map(({ title, edition, label, page, url }, at) => {
    const place = [title, wording.edition(edition), label, page && wording.page(page)].filter(Boolean).join(", ");
    return `[${at + 1}] ${place}\n${new URL(url, origin)}`;
  });
  return [...paragraphs, ...(listed.length ? [[`${wording.answer.sources}:`, ...listed].join("\n")] : [])].join("\n\n");
}
