import { z } from "zod";
import { AppError } from "./errors";

/** A time as the database writes it. It refuses the year 0, an offset of 16 hours or more, and endless decimals. */
export const instantSchema = z.iso
  .datetime({ offset: true })
  .max(40)
  .refine((time) => !/^0000|[+-](?:1[6-9]|2\d):\d\d$/.test(time));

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
