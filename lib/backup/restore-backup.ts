import { sql } from "drizzle-orm";
import { database } from "@/db/client";
import { countMigrations, lockMigrations, migrateTo, undoMigrations } from "@/db/migrate";
import type { Transaction } from "@/db/workspace-transaction";
import { copyErasures } from "@/lib/access/erasures/erasure-log";
import { workerScope } from "@/lib/access/worker-scope";
import { batches } from "@/lib/base/collections";
import { AppError, isAppError, messageOf } from "@/lib/base/errors";
import { secretFor } from "@/lib/base/secret";
import { removeOriginal, saveOriginal } from "@/lib/platform/file-store";
import { installQueues, openQueue } from "@/lib/platform/jobs";
import { type FileId, fileEntry, fixSettings, lastingTables } from "./backup-format";
import { findOldKeys, lackOfSecret, type OldSecret, planResealing } from "./carry-secrets";
import { findOriginal } from "./find-original";
import { type ErasureSources, eraseAgain, findLaterErasures } from "./later-erasures";
import { loadTables } from "./load-tables";
import type { Backup } from "./open-backup";
import { resumeWork } from "./resume-work";
import { type Summary, summariseBackup } from "./summarise";

const FILES_AT_ONCE = 32;
/** A file is held whole in memory, so those larger than this are restored one at a time. */
const LARGE_FILE_BYTES = 2 ** 21;

/**
 * `erasedAgain` counts the erasures that were repeated. `erasureRecords` lists the places in which their record was
 * found.
 */
export type Restored = Summary & { jobs: number; erasedAgain: number; erasureRecords: string[] };
export type RestoreOptions = OldSecret & ErasureSources & { loseSecrets?: boolean; undoDeletions?: boolean };

/**
 * Restores into an empty database. One transaction migrates to the backup's schema, loads the rows and runs the
 * remaining migrations, so a later release treats the rows as it would in an upgrade. The same transaction repeats the
 * erasures made since the backup, so erased data is never visible.
 */
export async function restoreBackup(backup: Backup, options: RestoreOptions = {}): Promise<Restored> {
  const { manifest, files } = backup;
  await database().transaction(requireEmpty);
  const oldKeys = findOldKeys(manifest.secrets, options);
  const reseal = await planResealing(manifest.secrets, oldKeys);
  if (!reseal && !options.loseSecrets) throw lackOfSecret(manifest.secrets, options);
  const later = await findLaterErasures(backup, options);
  const added: FileId[] = [];
  try {
    await installQueues();
    // Open the queue now. The embedded database has one session, so opening it inside the transaction would deadlock.
    await openQueue();
    // Files are written before the rows, as in an upload, so that no edition is ever without its file.
    await restoreFiles(backup, added);
    const { strangers, jobs, erased, keyless } = await database().transaction(async (tx) => {
      await fixSettings(tx);
      await lockMigrations(tx);
      await requireEmpty(tx);
      if ((await countMigrations(tx)) > manifest.migrations) await undoMigrations(tx);
      await migrateTo(tx, manifest.migrations);
      const strangers = await loadTables(tx, backup, reseal);
      await migrateTo(tx);
      const jobs = await resumeWork(tx, backup);
      const keys = [secretFor("stored-secret"), ...oldKeys];
      const replay = { backedUpAt: new Date(manifest.createdAt), undoDeletions: options.undoDeletions };
      return { strangers, jobs, ...(await eraseAgain(tx, later, keys, replay)) };
    });
    await copyErasures();
    const warnings = [
      strangers.length > 0 && `These tables are not Fineprint's, and were left out: ${strangers.join(", ")}.`,
      !reseal &&
        "The secrets are lost. In each workspace, rotate the identity secret and the systems' signing secrets, add the webhooks again, and paste the AI model's key and the credentials of help centres, help desks, mail servers and systems again.",
      keyless > 0 &&
        `Customers who were erased after the backup are back, because the secret under which that was recorded was not given (entries: ${keyless}). Restore again with it, or erase them again.`,
      later.unreadable > 0 &&
        `The record of erasures is damaged (entries: ${later.unreadable}), so some of what was erased after the backup may be back.`,
    ];
    return {
      ...summariseBackup(manifest, files.length, warnings),
      jobs,
      erasedAgain: erased,
      erasureRecords: later.places,
    };
  } catch (error) {
    await takeBack(added);
    if (isAppError(error)) throw error;
    // Report the cause, because a failed query's own message would print the rows.
    const cause = error instanceof Error && error.cause ? error.cause : error;
    throw new AppError("unavailable", `The restore failed, and loaded nothing: ${messageOf(cause)}.`, { cause });
  }
}

async function requireEmpty(tx: Transaction): Promise<void> {
  await countMigrations(tx);
  for (const { name } of (await lastingTables(tx)).reverse()) {
    if (!(await tx.execute(sql`select 1 from ${sql.identifier(name)} limit 1`)).length) continue;
    const remedy = "Restore into a new data folder or an empty database, before Fineprint is first started on it.";
    throw new AppError("conflict", `The database already holds data, in the table ${name}. ${remedy}`);
  }
}

/** Each file waits for several flushes or for the bucket, so small files are written many at a time. */
async function restoreFiles(backup: Backup, added: FileId[]): Promise<void> {
  const isLarge = (file: FileId): boolean => backup.sizeOf(fileEntry(file)) > LARGE_FILE_BYTES;
  const small = backup.files.filter((file) => !isLarge(file));
  for (const batch of [...batches(small, FILES_AT_ONCE), ...batches(backup.files.filter(isLarge), 1)]) {
    // Wait for the whole batch even after a failure, so that no file is added after `takeBack` has run.
    const results = await Promise.allSettled(batch.map((file) => restoreFile(backup, file, added)));
    for (const result of results) if (result.status === "rejected") throw result.reason;
  }
}

/**
 * The store may be the one that the backup came from, so a file that is already there with the right content is left
 * alone.
 */
async function restoreFile(backup: Backup, file: FileId, added: FileId[]): Promise<void> {
  const [content, present] = [await backup.read(fileEntry(file)), await findOriginal(file)];
  if (present && content.equals(present)) return;
  if (!present) added.push(file);
  await saveOriginal(workerScope(file.workspaceId), file.id, content);
}

/**
 * Removes the files that a failed restore added, but only if the database is known to be empty. The commit may have
 * succeeded with its reply lost, or another restore may need the files.
 */
async function takeBack(added: FileId[]): Promise<void> {
  const isEmpty = await database()
    .transaction(requireEmpty)
    .then(
      () => true,
      () => false,
    );
  if (isEmpty) for (const { workspaceId, id } of added) await removeOriginal(workerScope(workspaceId), id);
}
