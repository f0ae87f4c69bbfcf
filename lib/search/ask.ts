import { z } from "zod";
import { readerSchema } from "@/lib/access/reader";
import { cleanText } from "@/lib/base/clean-text";
import { maskCards } from "@/lib/base/mask-cards";
import { daySchema, nameSchema, textSchema } from "@/lib/base/validate";

export const questionSchema = textSchema(4000).overwrite(maskCards);

const turnSchema = z.object({
  role: z.enum(["user", "assistant"]),
  content: z.string().max(50_000).overwrite(cleanText).overwrite(maskCards),
});

/** The body of `POST /search` and `POST /answers`. It is both a `Query` and a `ReaderChoice`. */
export const askSchema = z.strictObject({
  question: questionSchema,
  history: z.array(turnSchema).max(200).optional(),
  reader: readerSchema.optional(),
  asOf: daySchema.optional(),
  product: nameSchema.optional(),
});

export type Ask = z.infer<typeof askSchema>;
