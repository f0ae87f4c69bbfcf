import { rm, writeFile } from "node:fs/promises";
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

const turn = { message: good.question, evidence: good.evidence };

test.each([
  ["conversations", { turns: [] }, "turns: must hold a turn"],
  ["conversations", { turns: [turn, { message: "And a bar?" }] }, "turn 2: evidence: is required"],
  ["conversations", { turns: [{ ...turn, intent: "chat" }] }, "turns.0.intent"],
  ["conversations", { turns: [turn], scope: ["c.md"] }, '"c.md" is not one of the documents'],
  ["intents", { message: "Hello" }, "intent"],
])("names the line and the fault in %s of %j", async (name, line, message) => {
  const folder = await writeSet(documents, undefined, { [name]: [line] });
  await expect(readSet(folder)).rejects.toThrow(`${name}.jsonl, line 1: ${message}`);
});

test("takes documents from elsewhere, and only those in scope when every line has one", async () => {
  const elsewhere = join(await writeSet(documents), "documents");
  const filesFor = async (scope?: string[]) => {
    const folder = await writeSet({}, undefined, { conversations: [{ scope, turns: [turn] }] });
    await rm(join(folder, "documents"), { recursive: true });
    await expect(readSet(folder)).rejects.toThrow("Name another folder with --documents");
    return (await readSet(folder, elsewhere)).manifest.documents.map(({ file }) => file);
  };
  expect(await filesFor(["a.md"])).toEqual(["a.md"]);
  expect(await filesFor()).toEqual(["a.md", "b.md"]);
});

test("names what a folder lacks", async () => {
  await expect(readSet(await writeSet(documents))).rejects.toThrow("has no questions.jsonl, conversations.jsonl");
  await expect(readSet(await writeSet({}, [good]))).rejects.toThrow("holds no documents");
  await expect(readSet(await writeSet(documents, ""))).rejects.toThrow("holds no questions");
  const folder = await writeSet(documents, [good]);
  await expect(readSet(join(folder, "absent"))).rejects.toThrow("absent does not exist");
  await writeFile(join(folder, "manifest.json"), "{}");
  await expect(readSet(folder)).rejects.toThrow("manifest.json cannot be read: name: is required");
});
