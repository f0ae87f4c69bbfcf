import { MIMEType } from "node:util";
import type { z } from "zod";
import { AppError } from "@/lib/base/errors";
import { refuseOversizedInput, validate } from "@/lib/base/validate";
import { limits } from "@/lib/formats/limits";
import { admitFile } from "@/lib/platform/serving/admit";

const MEGABYTE = 1024 * 1024;
const MOST_JSON_VALUES = 20_000;
const MOST_FORM_FIELDS = 1000;

/** Enforces the size limit while reading, because Content-Length may be missing or wrong. */
async function readBytes(request: Request, maxBytes: number, refusal: string): Promise<Buffer<ArrayBuffer>> {
  if (Number(request.headers.get("content-length")) > maxBytes) throw new AppError("too_large", refusal);
  if (maxBytes > MEGABYTE) admitFile("receiving", Number(request.headers.get("content-length")) || maxBytes);
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  const reader = request.body?.getReader();
  const read = (): Promise<ReadableStreamReadResult<Uint8Array<ArrayBuffer>>> | undefined =>
    reader?.read().catch(refuseCutOff);
  for (let next = await read(); next && !next.done; next = await read()) {
    size += next.value.length;
    if (size > maxBytes) throw new AppError("too_large", refusal);
    chunks.push(next.value);
  }
  return Buffer.concat(chunks);
}

/** A client that disconnects while sending, such as a browser that leaves the page, is not a failure of the server. */
function refuseCutOff(cause: unknown): never {
  throw new AppError("invalid_request", "The request's body was cut off.", { cause });
}

/** Reads the body's raw bytes, for example to verify a signature. */
export function readRawBody(request: Request): Promise<Uint8Array> {
  return readBytes(request, MEGABYTE, "The request's body is larger than 1 MB.");
}

export async function readJson<Schema extends z.ZodType>(request: Request, schema: Schema): Promise<z.output<Schema>> {
  const text = new TextDecoder().decode(await readRawBody(request));
  let body: unknown;
  try {
    body = JSON.parse(text);
  } catch (cause) {
    throw new AppError("invalid_request", "The request's body must be JSON.", { cause });
  }
  refuseOversizedInput(body, MOST_JSON_VALUES);
  return validate(schema, body);
}

export async function readForm(request: Request, fileBytes: number = limits.fileBytes): Promise<FormData> {
  const type = request.headers.get("content-type") ?? "";
  if (!/^multipart\/form-data\s*(?:;|$)/i.test(type))
    throw new AppError("unsupported_format", "Send the upload as multipart/form-data.");
  const refusal = `The file is larger than the limit of ${fileBytes / MEGABYTE} MB.`;
  const body = await readBytes(request, fileBytes + MEGABYTE, refusal);
  refuseManyFields(body, type);
  return new Response(body, { headers: { "content-type": type } }).formData().catch((cause: unknown) => {
    throw new AppError("invalid_request", "The multipart form is malformed or cut off.", { cause });
  });
}

/**
 * Counts the parts before parsing. The parser is synchronous, and a million empty fields would block it for many
 * seconds.
 */
function refuseManyFields(body: Buffer, type: string): void {
  const boundary = new MIMEType(type).params.get("boundary");
  if (!boundary) return;
  for (let at = -1, parts = 0; parts <= MOST_FORM_FIELDS + 1; parts++) {
    at = body.indexOf(`--${boundary}`, at + 1);
    if (at < 0) return;
  }
  throw new AppError("too_large", `The form has more than ${MOST_FORM_FIELDS.toLocaleString("en")} fields.`);
}

export function readQuery<Schema extends z.ZodType>(request: Request, schema: Schema): z.output<Schema> {
  const given = [...new URL(request.url).searchParams].filter(([, value]) => value !== "");
  return validate(schema, Object.fromEntries(given));
}

/** The schema must name headers in lower case. */
export function readHeaders<Schema extends z.ZodType>(request: Request, schema: Schema): z.output<Schema> {
  return validate(schema, Object.fromEntries(request.headers));
}
