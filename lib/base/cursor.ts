import type { z } from "zod";
import { AppError } from "./errors";

export function encodeCursor(place: unknown): string {
  return Buffer.from(JSON.stringify(place)).toString("base64url");
}

export function decodeCursor<Place>(schema: z.ZodType<Place>, cursor: string | undefined): Place | undefined {
  try {
    return cursor ? schema.parse(JSON.parse(Buffer.from(cursor, "base64url").toString())) : undefined;
  } catch (cause) {
    throw new AppError("invalid_request", "cursor: must be the nextCursor of an earlier page.", { cause });
  }
}
