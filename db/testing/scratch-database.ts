import { randomBytes } from "node:crypto";
import postgres from "postgres";

/** A new, empty database in the server at TEST_DATABASE_URL. Null when that is unset, and the embedded one is meant. */
export async function createScratchDatabase(serverUrl = process.env.TEST_DATABASE_URL) {
  if (!serverUrl) return null;
  const name = `fineprint_scratch_${randomBytes(6).toString("hex")}`;
  const run = async (statement: string) => {
    const server = postgres(serverUrl, { max: 1 });
    await server.unsafe(statement).finally(() => server.end());
  };
  await run(`create database ${name}`);
  const url = new URL(serverUrl);
  url.pathname = `/${name}`;
  return { url: url.href, drop: () => run(`drop database ${name} with (force)`) };
}
