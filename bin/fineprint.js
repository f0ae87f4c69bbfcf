#!/usr/bin/env node
import { basename, dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { register } from "tsx/esm/api";

let root = dirname(dirname(fileURLToPath(import.meta.url)));
if (basename(dirname(root)) === "node_modules") {
  const unregister = register({ tsconfig: false });
  const { leaveNodeModules } = await import("./launcher/leave-node-modules.ts");
  await unregister();
  root = await leaveNodeModules(root).catch((error) => {
    console.error(`Fineprint cannot set itself up in the cache folder, which XDG_CACHE_HOME sets. ${error.message}`);
    process.exit(1);
  });
}

// Named outright, because the command may be run from any folder. Child processes inherit it.
process.env.TSX_TSCONFIG_PATH = join(root, "tsconfig.json");
register({ tsconfig: process.env.TSX_TSCONFIG_PATH });
await import(pathToFileURL(join(root, "bin/cli.ts")).href);
