import { Socket } from "node:net";
import { sql } from "drizzle-orm";
import { expect, onTestFinished, test, vi } from "vitest";
import { database } from "./client";
import { arrayOf } from "./workspace-transaction";

const words = ['a "quoted" word', "NULL", "back\\slash", "{a,b}", "", "保险"];
const query = sql`
  select ${"'; --"} as text, ${3} + 1 as number, not ${true} as flag, ${null}::text as nothing,
    ${'{"a":[1]}'}::jsonb as json, ${arrayOf("text", words)} as words, ${arrayOf("int", [])} as none`;
const row = { text: "'; --", number: 4, flag: false, nothing: null, json: { a: [1] }, words, none: [] };

test("a query with plain values is sent in one piece, also in a transaction within another", async () => {
  const writes = vi.spyOn(Socket.prototype, "write");
  onTestFinished(() => writes.mockRestore());
  const ask = async (db) => {
    await db.execute(sql`select 1`);
    writes.mockClear();
    expect([...(await db.execute(query))]).toEqual([row]);
    const [sent] = writes.mock.calls.map(([bytes]) => String(bytes)).filter((text) => text.includes("as nothing"));
    expect(sent).toContain("保险");
  };
  await ask(database());
  await database().transaction(async (tx) => {
    await ask(tx);
    await tx.transaction(ask);
  });
});

test("bytes still go as bytes", async () => {
  const bytes = Buffer.from([0, 255, 92]);
  expect([...(await database().execute(sql`select ${bytes}::bytea as bytes, ${"a"} as text`))]).toEqual([
    { bytes, text: "a" },
  ]);
});
