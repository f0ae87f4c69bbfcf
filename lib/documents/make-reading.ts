import { buildOutline } from "@/lib/clauses/build-outline";
import type { Clause, Link } from "@/lib/clauses/clause";
import { linkClauses } from "@/lib/clauses/link-clauses";
import type { Page, Parsed } from "@/lib/formats/block";
import { languageOf } from "@/lib/search/language-of";
import { makePassages, type NewPassage } from "@/lib/search/make-passages";

export type Reading = {
  language: string | null;
  pages: Page[];
  clauses: Clause[];
  links: Link[];
  passages: NewPassage[];
};

export function makeReading({ blocks, pages }: Parsed, title: string): Reading {
  const clauses = buildOutline(blocks);
  const language = languageOf(clauses.map(({ text }) => text).join("\n"));
  return { language, pages, clauses, links: linkClauses(clauses, pages), passages: makePassages(clauses, title) };
}
