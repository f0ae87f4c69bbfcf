import { z } from "zod";
import type { JsonSchema } from "./openapi";

/** Gives a zod schema as JSON Schema, and moves the schemas in it that have an `id` into `named`. */
export function convertSchema(
  schema: z.ZodType,
  io: "input" | "output",
  named: Record<string, JsonSchema>,
): JsonSchema {
  // Inside an object, so that a schema with an id is referred to even when it is the whole body.
  const whole = z.toJSONSchema(z.object({ schema }), { io, override: (made) => tidy(made, io) });
  const { $defs, properties } = JSON.parse(JSON.stringify(whole).replaceAll('"#/$defs/', '"#/components/schemas/'));
  Object.assign(named, $defs);
  return properties.schema;
}

type Made = { zodSchema: z.core.$ZodTypes; jsonSchema: JsonSchema };

function tidy({ zodSchema, jsonSchema: schema }: Made, io: "input" | "output"): void {
  // A query string has only text, but OpenAPI names the type that the text stands for.
  const { def } = zodSchema._zod;
  if (def.type === "pipe" && def.out._zod.def.type === "boolean") schema.type = "boolean";
  // A later release may add fields, and a client that was made from this file must go on working.
  if (io === "output" && schema.additionalProperties === false) delete schema.additionalProperties;
  // A format says the same more plainly, and few languages read JavaScript's look-behinds and Unicode classes.
  if (schema.format || /\(\?<|\\p\{/.test(schema.pattern ?? "")) delete schema.pattern;
  if (schema.minimum === Number.MIN_SAFE_INTEGER) delete schema.minimum;
  if (schema.maximum === Number.MAX_SAFE_INTEGER) delete schema.maximum;
}
