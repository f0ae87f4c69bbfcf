import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { AppError } from "@/lib/base/errors";
import { isClutter } from "@/lib/formats/is-clutter";

/** The paths of all files below a folder, sorted, with forward slashes. A link to a folder is not followed, since it may loop. */
export async function listFiles(folder: string, below = ""): Promise<string[]> {
  const entries = await readdir(join(folder, below), { withFileTypes: true }).catch((cause: NodeJS.ErrnoException) => {
    const reasons: Record<string, string> = { ENOENT: "does not exist", ENOTDIR: "is a file, not a folder" };
    const reason = reasons[cause.code ?? ""] ?? `cannot be read (${cause.code})`;
    throw new AppError("invalid_request", `${join(folder, below)} ${reason}.`, { cause });
  });
  const paths: string[] = [];
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = below + entry.name;
    if (isClutter(entry.isDirectory() ? `${path}/x` : path)) continue;
    if (entry.isDirectory()) for (const inner of await listFiles(folder, `${path}/`)) paths.push(inner);
    else if (entry.isFile() || (entry.isSymbolicLink() && (await leadsToFile(join(folder, path))))) paths.push(path);
  }
  return paths;
}

/** A broken link counts, so that it is reported. */
function leadsToFile(path: string): Promise<boolean> {
  return stat(path).then(
    (target) => target.isFile(),
    () => true,
  );
}
