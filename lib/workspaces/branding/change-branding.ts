import { z } from "zod";
import { workspaces } from "@/db/schema/workspaces";
import { inWorkspace } from "@/db/workspace-transaction";
import { recordChange } from "@/lib/access/record-change";
import { type Member, requireRole } from "@/lib/access/scopes";
import { textSchema, validate } from "@/lib/base/validate";
import { describeChanges } from "@/lib/workspaces/describe-changes";
import { settingsChangeSchema } from "@/lib/workspaces/settings";
import { type Branding, POSITIONS, TONES } from "./branding";
import { changeWidget } from "./change-widget";
import { readAccent } from "./read-accent";
import { readBranding } from "./read-branding";
import { readOrigin } from "./read-origin";

/** Text that `read` puts into its one stored form, or refuses with null. */
function tidied(read: (typed: string) => string | null, refusal: string): z.ZodString {
  return z
    .string()
    .max(500)
    .refine((typed) => read(typed) !== null, refusal)
    .overwrite((typed) => read(typed) ?? typed);
}

export const brandingChangeSchema = z
  .strictObject({
    name: settingsChangeSchema.shape.name,
    starters: settingsChangeSchema.shape.starters,
    accent: tidied(readAccent, "must be a colour such as #2549c7").nullable(),
    position: z.enum(POSITIONS),
    greeting: textSchema(200).nullable(),
    tone: z.enum(TONES),
    allowedOrigins: z
      .array(tidied(readOrigin, "must be a site such as https://www.example.com or https://*.example.com"))
      .max(50)
      .overwrite((origins) => [...new Set(origins)]),
    requireIdentity: z.boolean(),
  })
  .partial();

export async function changeBranding(member: Member, input: unknown): Promise<Branding> {
  requireRole(member, "editor");
  const { name, starters, ...changes } = validate(brandingChangeSchema, input);
  const detail = describeChanges(await readBranding(member), { name, starters, ...changes });
  await inWorkspace(member, async (tx) => {
    if (name || starters) await tx.update(workspaces).set({ name, starters });
    await changeWidget(tx, changes);
    if (detail) await recordChange(tx, member, { area: "settings", action: "Changed the widget", detail });
  });
  return readBranding(member);
}
