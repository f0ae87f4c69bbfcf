import { z } from "zod";
import { dateOrderSchema } from "./read-day";

/** An import reports after this long, well within the minute in which a proxy gives up, and is sent again for the rest. */
export const PART_MILLISECONDS = 20_000;

export const importOptionsSchema = z.object({
  dryRun: z.boolean(),
  dateOrder: dateOrderSchema,
  /** How many documents or customers the earlier parts have dealt with. */
  from: z.int().min(0).default(0),
});
