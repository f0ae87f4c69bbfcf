import { fileURLToPath } from "node:url";
import { PGlite } from "@electric-sql/pglite";
import { vector } from "@electric-sql/pglite-pgvector";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { expect, test } from "vitest";

const migrations = readMigrationFiles({ migrationsFolder: fileURLToPath(new URL("migrations", import.meta.url)) });
const FIRST_RELEASE = 3;
const ID = "'00000000-0000-4000-8000-000000000001'";
const ROWS = {
  workspaces: "(slug, name, identity_secret) values ('shop', 'Shop', 'sealed')",
  documents: `(id, key, title, title_given) values (${ID}, 'terms', 'Terms', true)`,
  editions: `(id, document_id, number, file_name, format, size, sha256) values (${ID}, ${ID}, 1, 'terms.md', 'markdown', 9, 'hash')`,
  readings: `(id, edition_id, parser_version, name, pages) values (${ID}, ${ID}, 1, 'Terms', '[]')`,
  clauses: `(id, reading_id, ordinal, kind, label, path, text, body_start, lines) values (${ID}, ${ID}, 0, 'paragraph', '1', '[]', 'We pay.', 0, '[]')`,
  answers: `(id, question, outcome, mode, sentences, record) values (${ID}, 'Do you pay?', 'answered', 'quoted', '[]', '{}')`,
  citations: `(answer_id, position, clause_id, quote_start, quote_end) values (${ID}, 0, ${ID}, 0, 7)`,
};

test("what the first release stored is whole after every later migration", async () => {
  const db = await PGlite.create({ extensions: { vector } });
  const apply = (some) => db.exec(some.flatMap(({ sql }) => sql).join(";\n"));
  const readAll = () =>
    Promise.all(Object.keys(ROWS).map(async (table) => (await db.query(`select * from ${table}`)).rows));
  await apply(migrations.slice(0, FIRST_RELEASE));
  await db.exec(`set fineprint.workspace = ${ID}`);
  for (const [table, row] of Object.entries(ROWS)) await db.exec(`insert into ${table} ${row}`);
  const before = await readAll();

  await apply(migrations.slice(FIRST_RELEASE));
  await db.exec("set role fineprint_tenant");
  const after = await readAll();
  expect(after).toMatchObject(before);
  expect(after.flat()).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ strictness: "balanced" }),
      expect.objectContaining({ replies: [] }),
    ]),
  );
  await db.close();
});
