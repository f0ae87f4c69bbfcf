import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readSet } from "./read-set";
import { writeSet } from "./testing/write-set";

const documents = { "a.md": "A", "b.md": "B", ".DS_Store": "" };
const good = { id: "one", question: "Is a café covered?", evidence: [{ document: "a.md", quote: "A" }] };

test("makes a scoped document private to those who name it", async () => {
  const { manifest, questions } = await readSet(await writeSet(documents, [good, { ...good, id: 2, scope: ["b.md"] }]));
  const [visitor, member] = questions.map(({ asker }) => asker.reader);
  expect(manifest.documents.map(({ audience }) => audience)).toEqual([["public"], [`group:${member.groups[0]}`]]);
  expect(visitor).toEqual({ groups: [] });
});

test.each(["utf8", "utf16le"])("reads %s with a byte order mark, CRLF and blank lines", async (encoding) => {
  const content = Buffer.from(`\ufeff${JSON.stringify(good)}\r\n\r\n`, encoding);
  expect((await readSet(await writeSet(documents, content))).questions).toMatchObject([good]);
});

test.each([
  ["{", "line 3: it is not JSON"],
  [{ ...good, id: 2, question: undefined }, "line 3: question: is required"],
  [{ ...good, id: 2, evidence: [] }, "line 3: evidence: is required"],
  [{ ...good, id: 2, evidence: [{ document: "a.md", quote: "…" }] }, "line 3: evidence.0.quote"],
  [{ ...good, id: 2, scope: ["c.md"] }, 'line 3: "c.md" is not one of the documents'],
  [good, 'line 3: id: "one" is used twice'],
])("names the line and the fault of %j", async (line, message) => {
  const content = `${JSON.stringify(good)}\n\n${typeof line === "string" ? line : JSON.stringify(line)}`;
  await expect(readSet(await writeSet(documents, content))).rejects.toThrow(message);
});

test("names what a folder lacks", async () => {
  await expect(readSet(await writeSet({}, [good]))).rejects.toThrow("holds no documents");
  await expect(readSet(await writeSet(documents, ""))).rejects.toThrow("holds no questions");
  const folder = await writeSet(documents, [good]);
  await expect(readSet(join(folder, "absent"))).rejects.toThrow("absent does not exist");
  await writeFile(join(folder, "manifest.json"), "{}");
  await expect(readSet(folder)).rejects.toThrow("manifest.json cannot be read: name: is required");
});
