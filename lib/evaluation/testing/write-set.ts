import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

/** A set's folder for the length of one test. Questions are given as objects, or as the file's whole content. */
export async function writeSet(documents: Record<string, string>, questions: object[] | string | Buffer) {
  const folder = await mkdtemp(join(tmpdir(), "fineprint-set-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  await mkdir(join(folder, "documents"));
  for (const [name, text] of Object.entries(documents)) await writeFile(join(folder, "documents", name), text);
  const lines = Array.isArray(questions) ? questions.map((line) => JSON.stringify(line)).join("\n") : questions;
  await writeFile(join(folder, "questions.jsonl"), lines);
  return folder;
}
