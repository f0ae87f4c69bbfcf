import { z } from "zod";

const PART = String.raw`[^\s\p{C}@"(),:;<>[\]\\]+`;

/** One bare address in any script. It can hold nothing that a mail header would read as a second address or a new line. */
export const emailSchema = z
  .string()
  .trim()
  .max(254, "must have at most 254 characters")
  .regex(
    new RegExp(String.raw`^${PART}@(?!\.)(?!.*\.\.)${PART}\.${PART}(?<!\.)$`, "u"),
    "must be an email address such as name@example.com",
  );
