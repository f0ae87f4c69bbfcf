import { createHash } from "node:crypto";
import { open } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import pLimit from "p-limit";
import { type Entry, openPromise, type ZipFile } from "yauzl";
import { knownMigrations } from "@/db/migrate";
import { AppError, isAppError, messageOf } from "@/lib/base/errors";
import { CHECKSUMS } from "@/lib/platform/files/stream-zip";
import {
  type BackupManifest,
  backupManifestSchema,
  type FileId,
  FORMAT_VERSION,
  fileIdSchema,
  headSchema,
  MANIFEST,
} from "./backup-format";

export type Backup = {
  manifest: BackupManifest;
  files: FileId[];
  has(name: string): boolean;
  /** An entry's unpacked size in bytes. */
  sizeOf(name: string): number;
  read(name: string): Promise<Buffer>;
  /** An entry's lines, in batches of about a megabyte. */
  lines(name: string): AsyncGenerator<string[]>;
  close(): void;
};

const CHARACTERS_A_BATCH = 2 ** 20;
/** Entries are inflated on Node's thread pool, so several at once use more than one core. */
const VERIFIED_AT_ONCE = 8;

/** Opens a backup, after verifying every checksum and that this release can restore it. */
export async function openBackup(file: string): Promise<Backup> {
  const zip = await openZip(file);
  try {
    const entries = new Map<string, Entry>();
    for await (const entry of zip.eachEntry()) if (!entry.fileName.endsWith("/")) entries.set(entry.fileName, entry);
    const stream: Stream = (name) => {
      const entry = entries.get(name);
      if (!entry) throw damaged(file, `${name} is missing from it`);
      return zip.openReadStreamPromise(entry);
    };
    const read = async (name: string): Promise<Buffer> => buffer(await stream(name));
    if (!entries.has(MANIFEST)) throw notABackup(file);
    const manifest = readManifest(file, JSON.parse(String(await read(MANIFEST))));
    await verify(file, stream, String(await read(CHECKSUMS)), [...entries.keys()]);
    const files = [...entries.keys()].flatMap((name) => {
      const [folder, workspaceId, id] = name.split("/");
      return folder === "files" ? [fileIdSchema.parse({ workspaceId, id })] : [];
    });
    const has = (name: string): boolean => entries.has(name);
    const sizeOf = (name: string): number => entries.get(name)?.uncompressedSize ?? 0;
    return { manifest, files, has, sizeOf, read, lines: (name) => readLines(stream, name), close: () => zip.close() };
  } catch (error) {
    zip.close();
    throw isAppError(error) ? error : damaged(file, `it cannot be unpacked (${messageOf(error)})`);
  }
}

type Stream = (name: string) => ReturnType<ZipFile["openReadStreamPromise"]>;

const notABackup = (file: string): AppError => new AppError("unsupported_format", `${file} is not a Fineprint backup.`);
const damaged = (file: string, how: string): AppError =>
  new AppError("unreadable_file", `${file} is damaged: ${how}. Copy it again, or use another backup.`);

async function openZip(file: string): Promise<ZipFile> {
  const start = Buffer.alloc(2);
  try {
    const handle = await open(file);
    await handle.read(start, 0, start.length).finally(() => handle.close());
  } catch (cause) {
    const isAbsent = (cause as NodeJS.ErrnoException).code === "ENOENT";
    throw new AppError(
      "not_found",
      isAbsent ? `There is no file ${file}.` : `${file} cannot be read: ${messageOf(cause)}.`,
    );
  }
  if (String(start) !== "PK") throw notABackup(file);
  return openPromise(file, { autoClose: false }).catch(() =>
    Promise.reject(damaged(file, "it is cut off before its end")),
  );
}

function readManifest(file: string, json: unknown): BackupManifest {
  const head = headSchema.safeParse(json).data;
  if (!head) throw notABackup(file);
  if (head.version > FORMAT_VERSION || head.migrations > knownMigrations().length)
    throw new AppError(
      "conflict",
      `${file} was made by a newer release of Fineprint (${head.release}). Upgrade this one.`,
    );
  const manifest = backupManifestSchema.safeParse(json).data;
  if (!manifest) throw damaged(file, `${MANIFEST} is incomplete`);
  return manifest;
}

async function verify(file: string, stream: Stream, checksums: string, names: string[]): Promise<void> {
  const lines = checksums.split("\n").filter(Boolean);
  const sums = new Map(lines.map((line) => [line.slice(66), line.slice(0, 64)]));
  const entries = [...new Set([...sums.keys(), ...names])].filter((name) => name !== CHECKSUMS);
  await pLimit(VERIFIED_AT_ONCE).map(entries, async (name) => {
    const hash = createHash("sha256");
    for await (const chunk of await stream(name)) hash.update(chunk);
    if (hash.digest("hex") !== sums.get(name)) throw damaged(file, `${name} does not match its checksum`);
  });
}

/** Node's readline is not used, because it also splits at U+2028 and U+2029, which JSON leaves unescaped. */
async function* readLines(stream: Stream, name: string): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  let text = "";
  for await (const chunk of await stream(name)) {
    text += decoder.decode(chunk, { stream: true });
    const end = text.length < CHARACTERS_A_BATCH ? -1 : text.lastIndexOf("\n");
    if (end < 0) continue;
    yield text.slice(0, end).split("\n");
    text = text.slice(end + 1);
  }
  if (text) yield text.trimEnd().split("\n");
}
