import { readdir } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { z } from "zod";
import type { ReaderChoice } from "@/lib/access/reader";
import { AppError } from "@/lib/base/errors";
import { nameSchema } from "@/lib/base/validate";
import { type Manifest, readManifest } from "@/lib/documents/load-manifest";
import { askSchema } from "@/lib/search/ask";
import { type Evidence, squeeze, withoutScraps } from "./find-quotes";
import { cannotRead, readJsonLines } from "./read-json-lines";

const evidenceSchema = z.object({
  document: z.string(),
  quote: z.string().refine((quote) => squeeze(quote) !== "", "must hold a letter or a digit"),
});

// A set may carry fields of its own, which the API would refuse.
const lineSchema = z.object({
  ...askSchema.omit({ reader: true }).shape,
  id: z.union([z.string(), z.number()]).optional(),
  customerId: nameSchema.optional(),
  scope: z.array(z.string()).optional(),
  answerable: z.boolean().default(true),
  evidence: z.array(evidenceSchema).default([]),
  answer: z.string().nullish(),
});

type Line = z.infer<typeof lineSchema> & { id: string };

export type Question = Pick<Line, "id" | "question" | "history" | "answerable" | "answer"> & {
  evidence: Evidence[];
  asker: ReaderChoice;
};

export type QuestionSet = { name: string; folder: string; manifest: Manifest; questions: Question[] };

/** Reads a folder of documents and labelled questions. Every fault is found here, before any slow work. */
export async function readSet(given: string): Promise<QuestionSet> {
  const folder = resolve(given);
  const name = basename(folder);
  const present = await readdir(folder).catch(cannotRead(folder));
  const files = await listFiles(join(folder, "documents"));
  const written = present.includes("manifest.json")
    ? await readManifest(folder).catch(cannotRead(join(folder, "manifest.json")))
    : null;
  const listed = written?.documents.map(({ file }) => file) ?? files;
  const absent = listed.find((file) => !files.includes(file));
  if (absent) throw new AppError("invalid_request", `manifest.json lists "${absent}", which is not in documents/.`);

  const lines = await readLines(join(folder, "questions.jsonl"), listed);
  const scoped = new Set(lines.flatMap(({ scope }) => scope ?? []));
  const groupOf = (file: string): string => `scope-${listed.indexOf(file)}`;
  const manifest: Manifest = written ?? {
    name,
    starters: [],
    customers: [],
    documents: files.map((file, at) => ({ file, key: `file-${at}`, audience: ["public"], products: [] })),
  };
  for (const document of manifest.documents) {
    if (scoped.has(document.file)) document.audience = [`group:${groupOf(document.file)}`];
  }
  const questions = lines.map(({ scope = [], customerId, asOf, product, evidence, ...line }): Question => {
    const reader = { customerId: customerId ?? (scope.length ? "evaluation" : undefined), groups: scope.map(groupOf) };
    return { ...line, evidence: withoutScraps(evidence), asker: { reader, asOf, product } };
  });
  return { name, folder, manifest, questions };
}

export function everyNth<Item>(items: Item[], step: number): Item[] {
  return items.filter((_, at) => at % step === 0);
}

async function listFiles(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(cannotRead(folder));
  const visible = entries.filter(({ name }) => !name.startsWith("."));
  const nested = visible.find((entry) => entry.isDirectory() || /\.zip$/i.test(entry.name));
  if (nested) throw new AppError("invalid_request", `Put the files of "${nested.name}" straight into ${folder}.`);
  if (!visible.length) throw new AppError("invalid_request", `${folder} holds no documents.`);
  return visible.map(({ name }) => name).sort();
}

async function readLines(path: string, files: string[]): Promise<Line[]> {
  const lines = await readJsonLines(path, lineSchema, (line) => faultOf(line, files));
  if (!lines.length) throw new AppError("invalid_request", `${path} holds no questions.`);
  return lines;
}

function faultOf({ answerable, evidence, scope = [] }: z.infer<typeof lineSchema>, files: string[]): string | null {
  if (answerable && !evidence.length) return 'evidence: is required, unless "answerable" is false.';
  const unknown = [...evidence.map(({ document }) => document), ...scope].find((file) => !files.includes(file));
  return unknown === undefined ? null : `"${unknown}" is not one of the documents.`;
}
