import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { sql } from "drizzle-orm";
import { database } from "@/db/client";
import { AppError } from "@/lib/base/errors";
import { projectRoot } from "@/lib/base/project";
import { FILTERS } from "./fill-workspace";

/**
 * For each dynamic route segment, a query for the id to open. Where there is a choice, it picks the item with the most
 * data.
 */
const EXAMPLES: Record<string, string> = {
  answers: "select id from answers where outcome = 'answered' order by created_at desc",
  conversations: "select conversation_id from answers order by created_at desc",
  curated: "select id from curated_answers",
  customers: "select 'C2'",
  documents: "select document_id from editions where publication = 'draft'",
  editions: "select id from editions where publication = 'draft'",
  gaps: "select gap_id from gap_questions where gap_id is not null group by 1 order by count(*) desc",
  history: "select id from bulk_jobs",
  imports: "select 'documents'",
  inbox: "select conversation_id from handoffs",
  lookups: "select id from lookups",
  quality: "select id from saved_questions",
};

/** Addresses that only redirect, and the pages of a connected database, which the workspace does not have. */
const LEFT_OUT = /^\/(imports$|handoffs|database\/)/;

/** Searches for a common word, and for a word that matches nothing and so forces a full scan. */
const searches = (common: string): string[] => [`q=${common}`, "q=zebra"];

const QUERIES: Record<string, string[]> = {
  "/documents": [
    ...searches("schedule"),
    "sort=title",
    "status=failed",
    "audience=public",
    "product=none",
    "draft=true",
    FILTERS.documents,
  ],
  "/answers": [...searches("covered"), "withheld=true"],
  "/conversations": [...searches("covered"), "customer=C2", "outcome=clarify", FILTERS.answers],
  "/customers": [...searches("customer"), "group=none"],
  "/insights": ["last=365"],
};

export type ConsolePage = { name: string; path: string };

/**
 * Lists every page of a workspace's console, with some searches and filters. Pages are found in the source tree, so a
 * new one cannot be missed.
 */
export async function listPages(): Promise<ConsolePage[]> {
  const files = await readdir(join(projectRoot, "app/admin/[slug]"), { recursive: true });
  const names = files
    .filter((file) => /(^|\/)page\.tsx$/.test(file))
    .map((file) => `/${file}`.replace(/\/page\.tsx$|\/\(\w+\)/g, ""));
  const pages: ConsolePage[] = [];
  for (const name of names.filter((each) => !LEFT_OUT.test(each)).sort()) {
    let path = name;
    for (const [whole, folder = ""] of name.matchAll(/(\w+)\/\[\w+\]/g))
      path = path.replace(whole, `${folder}/${await exampleOf(folder)}`);
    const queries = ["", ...(QUERIES[name] ?? []).map((query) => `?${query}`)];
    pages.push(...queries.map((query) => ({ name: (name || "/") + query, path: path + query })));
  }
  return pages;
}

async function exampleOf(folder: string): Promise<string> {
  const query = EXAMPLES[folder];
  const [row] = query ? await database().execute(sql.raw(`${query} limit 1`)) : [];
  if (!row) throw new AppError("internal", `The benchmark has nothing to open under ${folder}/.`);
  return String(Object.values(row)[0]);
}
