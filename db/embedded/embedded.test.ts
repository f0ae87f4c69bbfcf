import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { PGlite } from "@electric-sql/pglite";
import { vector } from "@electric-sql/pglite-pgvector";
import postgres from "postgres";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { SOCKET_NAME, socketPointer } from "@/db/address";
import { copyTemplate } from "@/db/testing/copy-template";
import { createBridge } from "./bridge";
import { readFrames } from "./frames";
import { startEmbedded } from "./start-embedded";

const folder = mkdtempSync(join(tmpdir(), "fineprint-embedded-"));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

const client = (path, options = {}) =>
  postgres({ path, user: "postgres", fetch_types: false, prepare: false, max: 1, ...options });

test("messages come out the same wherever the bytes are split", async () => {
  const bytes = Buffer.from(
    "\0\0\0\x08\x04\xd2\x16\x2f" + "\0\0\0\x09\0\x03\0\0\0" + "Q\0\0\0\x06;\0" + "S\0\0\0\x04",
    "latin1",
  );
  for (let cut = 1; cut < bytes.length; cut++) {
    const types = [];
    for await (const frames of readFrames(Readable.from([bytes.subarray(0, cut), bytes.subarray(cut)]))) {
      types.push(...frames.map(({ type }) => type));
    }
    expect(types).toEqual(["encrypt", "startup", "Q", "S"]);
  }
});

describe("the bridge", () => {
  const path = join(folder, "bridge");
  let db;
  let server;
  let sql;
  beforeAll(async () => {
    await copyTemplate(join(folder, "bridged"));
    db = await PGlite.create(join(folder, "bridged", "database"), { extensions: { vector } });
    server = createBridge(db, 1500).listen(path);
    await once(server, "listening");
    sql = client(path, { max: 4 });
    await sql`create table notes (n int)`;
  });
  afterAll(async () => {
    await sql.end();
    server.close();
    await db.close();
  });

  /** Opens a transaction, writes a row, and leaves both hanging. */
  async function hang(n) {
    const socket = connect(path).on("error", () => {});
    await client(path, { socket: () => socket }).unsafe(`begin; insert into notes values (${n})`);
    return socket;
  }

  test("rolls back a client that dies in a transaction", async () => {
    (await hang(1)).destroy();
    expect(await sql`select * from notes where n = 1`).toHaveLength(0);
  });

  test("cuts off a client that holds the session in silence", async () => {
    await hang(2);
    expect(await sql`select * from notes where n = 2`).toHaveLength(0);
  });

  test("keeps one client's failures from the others", async () => {
    const results = await Promise.allSettled(
      Array.from({ length: 60 }, (_, n) => sql`select ${n}::int / ${n % 2}::int as n`),
    );
    expect(results.map((result) => result.value?.[0].n ?? result.reason.code)).toEqual(
      results.map((_, n) => (n % 2 ? n : "22012")),
    );
  });

  test("lets several connections prepare one name, and frees their statements when they leave", async () => {
    const preparing = client(path, { prepare: true, max: 3 });
    const ask = (n) => preparing.begin((tx) => tx`select ${n}::int as kept`);
    const numbers = Array.from({ length: 12 }, (_, n) => n);
    expect((await Promise.all(numbers.map(ask))).map(([{ kept }]) => kept)).toEqual(numbers);
    const count = async () => (await sql`select 1 from pg_prepared_statements where statement like '%as kept'`).length;
    expect(await count()).toBeGreaterThan(1);
    await preparing.end();
    await expect.poll(count).toBe(0);
  });

  test("drops a client that sends a malformed message, and goes on serving", async () => {
    await once(connect(path).end(Buffer.alloc(8)).resume(), "close");
    expect(await sql`select 1 as n`).toEqual([{ n: 1 }]);
  });
});

test("a data folder has one owner at a time, and keeps its commits through a kill", async () => {
  const dataDir = join(folder, "data");
  const socketDir = () => readFileSync(socketPointer(dataDir), "utf8");
  await copyTemplate(dataDir);
  const first = await startEmbedded(dataDir);
  expect(statSync(socketDir()).mode & 0o077).toBe(0);
  await expect(startEmbedded(dataDir)).rejects.toThrow(/Another Fineprint is using/);

  const writer = client(join(socketDir(), SOCKET_NAME));
  await writer`create table kept as select 7 as n`;
  await writer.end();
  process.kill(first.pid, "SIGKILL");
  await first.ended;

  const second = await startEmbedded(dataDir);
  const reader = client(join(socketDir(), SOCKET_NAME));
  expect(await reader`select n from kept`).toEqual([{ n: 7 }]);
  await reader.end();
  await second.stop();
});
