import type { Clause } from "@/lib/clauses/clause";
import type { Span } from "@/lib/formats/block";

type Stretch = Span & { clause: Pick<Clause, "text" | "leadIn"> };

/** The words of some stretches of clauses, each after its lead-in unless that has been said already. */
export function joinExcerpts(excerpts: Stretch[]): string {
  const lines: string[] = [];
  for (const { clause, start, end } of excerpts) {
    const words = clause.text.slice(start, end);
    const unsaid = (clause.leadIn?.split("\n") ?? []).filter(
      (lead) => ![...lines, words].some((line) => line.includes(lead)),
    );
    lines.push(...unsaid, words);
  }
  return lines.join("\n");
}
