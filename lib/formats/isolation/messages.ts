import type { ErrorCode } from "@/lib/base/errors";
import type { Format, Parsed, ParseOptions } from "@/lib/formats/block";

export type ParseRequest = { bytes: Uint8Array; fileName: string; ocr: ParseOptions["ocr"] };

export type ParseOutcome =
  { parsed: Parsed & { format: Format } } | { error: { code: ErrorCode; message: string; detail?: string } };

export type ParseReply = { progress: number } | (ParseOutcome & { megabytes: number });

/** What the child writes to standard error before it dies of its memory cap. V8 says the same of its heap. */
export const OUT_OF_MEMORY = "out of memory";
