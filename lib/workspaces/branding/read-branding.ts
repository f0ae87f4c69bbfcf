import type { Scope } from "@/db/workspace-transaction";
import { findWidget } from "@/lib/access/find-widget";
import { workspaceById } from "@/lib/access/find-workspace";
import type { Branding } from "./branding";

/** Call it outside a transaction. */
export async function readBranding(scope: Scope): Promise<Branding> {
  const { name, starters } = await workspaceById(scope.workspaceId);
  const widget = await findWidget(scope);
  const {
    logo,
    accent,
    position,
    greeting,
    tone,
    allowedOrigins,
    requireIdentity,
    previousSecretEndsAt: ends,
  } = widget;
  const previousSecretEndsAt = ends && ends > new Date() ? ends.toISOString() : null;
  return {
    name,
    logo,
    accent,
    position,
    greeting,
    starters,
    tone,
    allowedOrigins,
    requireIdentity,
    previousSecretEndsAt,
  };
}
