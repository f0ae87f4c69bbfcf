import { z } from "zod";
import { daySchema, nameSchema, textSchema } from "@/lib/base/validate";
import type { ChatRequest, StopRequest } from "./chat-message";
import { languageSchema, maskTyped } from "./typed-text";

const idSchema = z.guid("must be a UUID").toLowerCase();

export const chatSchema = z.object({
  conversationId: idSchema,
  questionId: idSchema.default(() => crypto.randomUUID()),
  // Its length is for `refuseTooLong`, which gives a reason that an interface can translate.
  message: textSchema(Number.POSITIVE_INFINITY).overwrite(maskTyped),
  asOf: daySchema.optional(),
  product: nameSchema.optional(),
  language: languageSchema,
}) satisfies z.ZodType<ChatRequest>;

export const stopSchema = z.object({
  questionId: idSchema,
  sentences: z.int().min(0).max(10_000),
}) satisfies z.ZodType<StopRequest>;

export const statusQuerySchema = z.object({ product: nameSchema.optional() });
