import { sql } from "drizzle-orm";
import { readInWorkspace } from "@/db/workspace-transaction";
import type { Reader } from "@/lib/access/scopes";
import { loadWording, mainReadings } from "@/lib/search/load-wording";

const MOST_DOCUMENTS = 6;
const MOST_CLAUSES = 1200;
const MOST_CHARACTERS = 500;

export type SampledClause = {
  id: string;
  ordinal: number;
  parent: number | null;
  kind: string;
  heading: string | null;
  path: string[];
  stance: "covered" | "excluded" | null;
  /** The start of the clause's text, without its heading. */
  body: string;
};

export type SampledDocument = { readingId: string; language: string | null; clauses: SampledClause[] };

/**
 * The clauses of a few documents that apply to the reader: their own and those that they hold, and then the longest.
 * It goes through the same access predicate as search, and leaves out text that is kept out of answers.
 */
export async function sampleDocuments(reader: Reader): Promise<SampledDocument[]> {
  const wording = await loadWording(reader);
  if (!wording) return [];
  return Promise.all(
    mainReadings(wording, MOST_DOCUMENTS).map(async ({ readingId, language }) => {
      const clauses = await readInWorkspace<SampledClause>(
        reader,
        sql`
          select id, ordinal, parent, kind, heading, path, stance, substr(text, body_start + 1, ${MOST_CHARACTERS}::int) as body
          from clauses where reading_id = ${readingId}::uuid and not excluded and kind <> 'contents'
          order by ordinal limit ${MOST_CLAUSES}::int`,
      );
      return { readingId, language, clauses: [...clauses] };
    }),
  );
}

/** The first item of each list, then the second of each, and so on. */
export function interleave<Item>(lists: Item[][]): Item[] {
  const longest = Math.max(0, ...lists.map(({ length }) => length));
  return Array.from({ length: longest }, (_, at) => lists.flatMap((list) => list.slice(at, at + 1))).flat();
}
