import { type SQL, sql } from "drizzle-orm";

/**
 * Text without its case and accents. A list's search reads every row, since no index finds part of a text under
 * row-level security, so the rows keep this form in a generated column and the search's words are given it too.
 */
export function searchable(text: SQL): SQL {
  return sql`lower(translate(regexp_replace(normalize(${text}, nfkd), '[\\u0300-\\u036f]', '', 'g'), '’', ''''))`;
}
