import { mkdir, open, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Outage } from "@/lib/base/outage";
import type { Store } from "./store";

export function folderStore(root: string): Store {
  const pathOf = (...names: string[]): string => join(/* turbopackIgnore: true */ root, ...names);
  return {
    async save(folder, name, bytes) {
      try {
        const made = await mkdir(pathOf(folder), { recursive: true, mode: 0o700 });
        await writeFile(pathOf(folder, name), bytes, { mode: 0o600, flush: true });
        await flush(pathOf(folder));
        if (made) await flush(root);
      } catch (cause) {
        await rm(pathOf(folder, name), { force: true }).catch(() => {});
        const isFull = (cause as NodeJS.ErrnoException).code === "ENOSPC";
        const reason = isFull ? "the server's disk is full" : "the server cannot write to its data folder";
        throw new Outage(`The file could not be saved, because ${reason}.`, { cause });
      }
    },
    read: (folder, name) => readFile(pathOf(folder, name)).catch(whenMissing(null)),
    list: (folder) => readdir(pathOf(folder)).catch(whenMissing([])),
    remove: (folder, name) => rm(pathOf(folder, name), { force: true }),
    removeFolder: (folder) => rm(pathOf(folder), { recursive: true, force: true }),
  };
}

async function flush(path: string): Promise<void> {
  const folder = await open(path);
  await folder.sync().finally(() => folder.close());
}

function whenMissing<Value>(value: Value): (error: NodeJS.ErrnoException) => Value {
  return (error) => {
    if (error.code !== "ENOENT") throw error;
    return value;
  };
}
