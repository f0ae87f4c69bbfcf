import { sql } from "drizzle-orm";
import { z } from "zod";
import { type CatalogueTable, readCatalogue } from "@/db/catalogue";
import type { Transaction } from "@/db/workspace-transaction";

export const FORMAT = "fineprint-backup";
/** Increase this when an older release could no longer read the file. Every earlier version must stay readable. */
export const FORMAT_VERSION = 1;

export const MANIFEST = "manifest.json";
export const JOBS = "jobs.jsonl";
/**
 * The record of erasures, with one line for each entry in the file store's format. Backups of release 0.1.0 lack it.
 */
export const ERASURES = "erasures.jsonl";
/**
 * A table's entry has one line for each row: a JSON array of its values in PostgreSQL's text format, which is lossless.
 */
export const rowsEntry = (table: string): string => `tables/${table}.jsonl`;
export const fileEntry = ({ workspaceId, id }: FileId): string => `files/${workspaceId}/${id}`;

export const fileIdSchema = z.object({ workspaceId: z.guid(), id: z.guid() });
export type FileId = z.infer<typeof fileIdSchema>;

export const jobSchema = fileIdSchema.extend({ name: z.string(), startAfter: z.iso.datetime({ offset: true }) });

/** The fields that the manifest has in every format version. */
export const headSchema = z.object({
  format: z.literal(FORMAT),
  version: z.int(),
  release: z.string(),
  migrations: z.int().positive(),
});

export const backupManifestSchema = headSchema.extend({
  createdAt: z.iso.datetime(),
  tables: z.array(z.object({ name: z.string(), columns: z.array(z.string()), rows: z.int() })),
  /** Editions whose original file was already missing when the backup was made. */
  missingFiles: z.array(fileIdSchema),
  /** Editions that were deleted after the snapshot but before their file was copied. A restore deletes them too. */
  deletedSince: z.array(fileIdSchema.extend({ withDocument: z.boolean() })),
  /** The data folder that the backup was made from. A restore looks there for the record of later erasures. */
  dataFolder: z.string().optional(),
  secrets: z.object({
    /** One encrypted value, with which a restore tests whether it has the right key. */
    probe: z.string().nullable(),
    /**
     * The encryption key, which only release 0.1.0 wrote. It is now always null. The field is part of format
     * version 1, and without it a roll-back to that release could not read the backup.
     */
    key: z.string().nullable(),
    /** The path of the generated secret file, or null if FINEPRINT_SECRET was set. */
    file: z.string().nullable().default(null),
  }),
});

export type BackupManifest = z.infer<typeof backupManifestSchema>;

/** Tables that are not backed up, because they describe running processes or expire within an hour. */
const PASSING = ["model_states", "model_trials", "password_resets", "rate_limits", "setup_tokens", "worker_beats"];
/** Tables that are not backed up, because a restore must not revive a session or a mailed link that has ended since. */
const SESSIONS = ["customer_sessions", "member_sessions", "reply_mails"];

/** The tables that a backup holds, without their generated columns. */
export async function lastingTables(tx: Transaction): Promise<CatalogueTable[]> {
  return (await readCatalogue(tx))
    .filter(({ name }) => ![...PASSING, ...SESSIONS].includes(name))
    .map(({ name, columns }) => ({ name, columns: columns.filter(({ generated }) => !generated) }));
}

/**
 * Makes values' text formats the same on every server, and lifts the role's timeouts. With row_security off, a read
 * that row-level security would filter fails instead of silently missing rows.
 */
export async function fixSettings(tx: Transaction): Promise<void> {
  const settings = {
    DateStyle: "ISO",
    TimeZone: "UTC",
    bytea_output: "hex",
    extra_float_digits: "3",
    row_security: "off",
    statement_timeout: "0",
    idle_in_transaction_session_timeout: "0",
  };
  await tx.execute(sql`select set_config(key, value, true) from jsonb_each_text(${JSON.stringify(settings)}::jsonb)`);
}
