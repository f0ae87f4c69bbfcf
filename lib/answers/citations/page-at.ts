import type { Clause } from "@/lib/clauses/clause";

/** The page on which a character of a clause is printed, since a clause may run over several. */
export function pageAt({ lines, page }: Pick<Clause, "lines" | "page">, offset: number): number | null {
  return (lines.find(({ end }) => end > offset) ?? lines.at(-1))?.page ?? page;
}
