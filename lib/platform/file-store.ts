import { randomBytes, randomUUID } from "node:crypto";
import { join } from "node:path";
import type { Scope } from "@/db/workspace-transaction";
import { config } from "@/lib/base/config";
import { AppError } from "@/lib/base/errors";
import { bucketStore } from "./files/bucket-store";
import { folderStore } from "./files/folder-store";
import type { FileStore } from "./files/store";

/** The folder for `checkFileStore`. It cannot collide with the workspaces' folders, which are named by id. */
const CHECKS = "checks";

type FileStoreKind = "folder" | "s3";

export function fileStoreKind(): FileStoreKind {
  return config().FINEPRINT_S3_URL ? "s3" : "folder";
}

export function fileStore(): FileStore {
  const settings = config();
  if (!settings.FINEPRINT_S3_URL)
    return folderStore(join(/* turbopackIgnore: true */ settings.FINEPRINT_DATA_DIR, "files"));
  return bucketStore({
    url: settings.FINEPRINT_S3_URL,
    prefix: settings.FINEPRINT_S3_PREFIX,
    region: settings.FINEPRINT_S3_REGION,
    accessKey: settings.FINEPRINT_S3_ACCESS_KEY,
    secretKey: settings.FINEPRINT_S3_SECRET_KEY,
  });
}

/** Returns once the file is stored, so that an upload is acknowledged only when it would survive a crash. */
export function saveOriginal(scope: Scope, editionId: string, bytes: Uint8Array): Promise<void> {
  return fileStore().save(scope.workspaceId, editionId, bytes);
}

export async function readOriginal(scope: Scope, editionId: string): Promise<Uint8Array> {
  const bytes = await fileStore().read(scope.workspaceId, editionId);
  if (bytes) return bytes;
  const place = fileStoreKind() === "s3" ? "the file store" : "the server's data folder";
  throw new AppError("not_found", `The original file is missing from ${place}.`);
}

export function removeOriginal(scope: Scope, editionId: string): Promise<void> {
  return fileStore().remove(scope.workspaceId, editionId);
}

export function removeAllOriginals(scope: Scope): Promise<void> {
  return fileStore().removeFolder(scope.workspaceId);
}

/** Writes, reads, lists and removes a small file. It throws an AppError that says what is wrong. */
export async function checkFileStore(): Promise<FileStoreKind> {
  const files = fileStore();
  const [name, bytes] = [randomUUID(), randomBytes(32)];
  await files.save(CHECKS, name, bytes);
  try {
    const [read, names] = await Promise.all([files.read(CHECKS, name), files.list(CHECKS)]);
    if (read && bytes.equals(read) && names.includes(name)) return fileStoreKind();
    throw new AppError("unavailable", "The file store does not give back a file that it has just accepted.");
  } finally {
    await files.remove(CHECKS, name);
  }
}
