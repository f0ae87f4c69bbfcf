import { z } from "zod";
import { AppError } from "./errors";

/** A time as the database writes it. It refuses the year 0, an offset of 16 hours or more, and endless decimals. */
export const instantSchema = z.iso
  .datetime({ offset: true })
  .max(40)
  .refine((time) => !/^0000|[+-](?:1[6-9]|2\d):\d\d$/.test(time));

/** A row's place in a list that is in order of time. */
export const timeAndIdSchema = z.tuple([instantSchema, z.guid()]);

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

/** `rows` were read with a limit of `size + 1`, so that one is left over when there is a next page. */
export function cutPage<Row>(
  rows: readonly Row[],
  size: number,
  placeOf: (last: Row) => unknown,
): { page: Row[]; nextCursor: string | null } {
  const last = rows.length > size ? rows[size - 1] : undefined;
  return { page: rows.slice(0, size), nextCursor: last === undefined ? null : encodeCursor(placeOf(last)) };
}
