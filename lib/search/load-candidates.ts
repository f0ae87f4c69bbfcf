import { sql } from "drizzle-orm";
import { arrayOf, readInWorkspace } from "@/db/workspace-transaction";
import type { Candidate, QuestionVectors } from "./gather-candidates";
import { languageRules } from "./languages";
import { placesOf, type Source, type Wording } from "./load-wording";
import { exactDistance } from "./search-vectors";
import { contentWords, termOf } from "./terms";

export function termsIn(text: string, source: Source): string[] {
  const language = languageRules(source.language);
  return contentWords(text, language).map((word) => termOf(word, language));
}

type Row = Pick<Candidate, "parts" | "context" | "text" | "heading" | "section" | "place"> & {
  at: number;
  cosines: (number | null)[];
};

export async function loadCandidates(
  wording: Wording,
  numbers: number[],
  vectors: QuestionVectors | null,
): Promise<Candidate[]> {
  const places = placesOf(wording, numbers);
  const probes = vectors ? [vectors.question, vectors.topic] : [];
  const cosines = probes.map((probe) => (probe ? sql`-${exactDistance(probe)}` : sql`0`));
  const rows = await readInWorkspace<Row>(
    wording.reader,
    sql`
      select wanted.at::int - 1 as at, parts, context, p.text, c.heading, c.section, c.place,
        json_build_array(${sql.join(cosines, sql`, `)}) as cosines
      from unnest(${arrayOf(
        "uuid",
        places.map(({ source }) => source.readingId),
      )}, ${arrayOf(
        "int",
        places.map(({ passage }) => passage),
      )})
        with ordinality as wanted (reading, number, at)
      cross join lateral (
        -- Worked out here, because under row-level security a condition with a JSON operator cannot use an index.
        select parts, context, text, (parts -> 0 ->> 'clause')::int as first_clause
        from passages where reading_id = reading and ordinal = number limit 1) p
      cross join lateral (
        select coalesce(heading, path ->> -1, '') as heading, case when heading is null then parent else ordinal end as section,
          json_build_object('path', path, 'stance', stance) as place, excluded
        from clauses where reading_id = reading and ordinal = first_clause limit 1) c
      left join lateral (
        select embedding from vectors where reading_id = reading and generation = ${wording.generation} and passage = number limit 1) v on true
      where not (c.excluded and jsonb_array_length(parts) = 1)`,
  );
  return rows.flatMap(({ at, cosines: [question = null, topic], ...row }) => {
    const found = places[at];
    const cosines = question === null ? null : { question, topic: topic ?? 0 };
    return found ? [{ ...found, ...row, cosines, terms: termsIn(row.text, found.source) }] : [];
  });
}
