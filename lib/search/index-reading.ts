import { and, asc, eq, sql } from "drizzle-orm";
import { readings } from "@/db/schema/readings";
import { indexedReadings, passages } from "@/db/schema/search";
import { arrayOf, inWorkspace } from "@/db/workspace-transaction";
import type { Worker } from "@/lib/access/scopes";
import { batches } from "@/lib/base/batches";
import { embedReading } from "./embed-reading";
import type { Generation } from "./generations";
import { buildPostings, encodePostings } from "./postings";

const TERMS_A_BATCH = 500;

/**
 * Puts a stored reading's terms and vectors into a generation, in small transactions, and marks it as indexed.
 * It can run twice, and then does only what is missing. Returns whether the vectors are there too.
 */
export async function indexReading(
  worker: Worker,
  readingId: string,
  generation: Generation,
  onProgress: (share: number) => Promise<void> = async () => {},
): Promise<boolean> {
  const { reading, texts, marked } = await inWorkspace(worker, async (tx) => ({
    reading: (
      await tx
        .select({ name: readings.name, language: readings.language })
        .from(readings)
        .where(eq(readings.id, readingId))
    )[0],
    marked: await tx.$count(
      indexedReadings,
      and(eq(indexedReadings.readingId, readingId), eq(indexedReadings.generation, generation.number)),
    ),
    texts: (
      await tx
        .select({ context: passages.context, text: passages.text })
        .from(passages)
        .where(eq(passages.readingId, readingId))
        .orderBy(asc(passages.ordinal))
    ).map(({ context, text }) => `${context}\n${text}`),
  }));
  if (!reading) return true;

  const { byTerm, termCount } = buildPostings(texts, reading);
  const writeTerms = async (): Promise<void> => {
    for (const batch of batches(marked ? [] : [...byTerm], TERMS_A_BATCH)) {
      const terms = arrayOf(
        "text",
        batch.map(([term]) => term),
      );
      const entries = arrayOf(
        "text",
        batch.map(([, postings]) => encodePostings(postings).toString("base64")),
      );
      await inWorkspace(worker, (tx) =>
        tx.execute(sql`
          insert into postings (reading_id, generation, term, entries)
          select ${readingId}, ${generation.number}, term, decode(entries, 'base64')
          from unnest(${terms}, ${entries}) as given (term, entries)
          on conflict do nothing`),
      );
    }
  };
  const [embedded] = await Promise.all([
    embedReading(worker, { readingId, generation, texts }, onProgress),
    writeTerms(),
  ]);

  await inWorkspace(worker, (tx) =>
    tx
      .insert(indexedReadings)
      .values({
        readingId,
        generation: generation.number,
        language: reading.language,
        passageCount: texts.length,
        termCount,
        embedded,
      })
      .onConflictDoUpdate({
        target: [indexedReadings.workspaceId, indexedReadings.readingId, indexedReadings.generation],
        set: { embedded: sql`${indexedReadings.embedded} or ${embedded}::boolean` },
      }),
  );
  return embedded;
}
