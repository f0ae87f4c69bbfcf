// This file runs before the "@/" alias works, so it imports nothing of the project.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { cp, mkdir, mkdtemp, readdir, readFile, rename, rm, symlink } from "node:fs/promises";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { join, sep } from "node:path";
import { promisify } from "node:util";

const RUNTIME = "onnxruntime-node";
/** Two folders deep, so that Node finds two node_modules folders above it. */
const COPY = "linked/fineprint";

const shortHash = (content: string): string => createHash("sha256").update(content).digest("hex").slice(0, 12);

/**
 * Neither Next nor tsx treats code inside node_modules as a project, and a global install cannot be written to.
 * So an installed package runs from a copy of its source in the cache, which borrows the install's dependencies.
 * Returns that copy's folder.
 */
export async function leaveNodeModules(installed: string): Promise<string> {
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
  const copies = join(cache, "fineprint", "programs", shortHash(installed));
  const version = await hashFolder(installed);
  const home = join(copies, version);
  if (existsSync(home)) return join(home, COPY);

  await mkdir(copies, { recursive: true });
  const draft = await mkdtemp(`${home}.`);
  const own = join(installed, "node_modules");
  await cp(installed, join(draft, COPY), { recursive: true, filter: (path) => path !== own });
  // npm puts dependencies beside the package, inside it, or both.
  await symlink(join(installed, ".."), join(draft, COPY, "..", "node_modules"), "junction");
  if (existsSync(own)) await symlink(own, join(draft, COPY, "node_modules"), "junction");
  await addMissingRuntime(installed, draft)
    .then(() => rename(draft, home))
    .catch(async (error: unknown) => {
      await rm(draft, { recursive: true, force: true });
      // Another process that started at the same moment was first.
      if (!existsSync(home)) throw error;
    });
  for (const other of await readdir(copies)) {
    if (!other.startsWith(version)) await rm(join(copies, other), { recursive: true, force: true });
  }
  return join(home, COPY);
}

/**
 * The models' runtime has an install script that downloads GPU libraries, which Fineprint never loads, from a host that
 * many servers cannot reach. It is an optional dependency so that npm goes on without it, and is then added without the script.
 */
async function addMissingRuntime(installed: string, folder: string): Promise<void> {
  const require = createRequire(join(installed, "package.json"));
  if (require.resolve.paths(RUNTIME)?.some((path) => existsSync(join(path, RUNTIME, "package.json")))) return;
  const wanted = `${RUNTIME}@${require("./package.json").optionalDependencies[RUNTIME]}`;
  console.error(`Fetching ${wanted}, which npm left out. This happens once for each version.`);
  const flags = ["--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"];
  await promisify(execFile)("npm", ["install", ...flags, wanted]).catch((cause: Error) => {
    throw new Error(`Install Fineprint again with ONNXRUNTIME_NODE_INSTALL=skip set. ${cause.message}`, { cause });
  });
}

/** By content, since two installs from a git address can have one version number. */
async function hashFolder(folder: string): Promise<string> {
  const entries = (await readdir(folder, { withFileTypes: true })).filter(({ name }) => name !== "node_modules");
  const parts: string[] = [];
  for (const entry of entries) {
    const path = folder + sep + entry.name;
    parts.push(
      `${entry.name} ${entry.isDirectory() ? await hashFolder(path) : shortHash(await readFile(path, "latin1"))}`,
    );
  }
  return shortHash(parts.sort().join("\n"));
}
