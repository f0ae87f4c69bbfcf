"use server";

import { actAsMember } from "@/app/admin/act-as-member";
import type { Outcome } from "@/components/admin/outcome";
import { splitLines } from "@/components/admin/split-lines";
import { changeBranding } from "@/lib/workspaces/branding/change-branding";
import { changeLogo } from "@/lib/workspaces/branding/change-logo";
import { rotateSecret } from "@/lib/workspaces/branding/rotate-secret";

export async function saveLook(slug: string, form: FormData): Promise<Outcome> {
  const typed = (name: string): string => String(form.get(name) ?? "").trim();
  return actAsMember(slug, (member) =>
    changeBranding(member, {
      name: typed("name"),
      accent: typed("accent") || null,
      position: typed("position"),
      greeting: typed("greeting") || null,
      starters: splitLines(typed("starters")),
      tone: typed("tone"),
    }),
  );
}

/** A form without a file removes the logo. */
export async function saveLogo(slug: string, form: FormData): Promise<Outcome> {
  const file = form.get("file");
  return actAsMember(slug, (member) => changeLogo(member, file instanceof Blob ? file : null));
}

export async function saveAccess(slug: string, form: FormData): Promise<Outcome> {
  const allowedOrigins = String(form.get("allowedOrigins") ?? "")
    .split(/[\s,]+/)
    .filter(Boolean);
  return actAsMember(slug, (member) =>
    changeBranding(member, { allowedOrigins, requireIdentity: form.has("requireIdentity") }),
  );
}

export async function rotate(slug: string, form: FormData): Promise<Outcome> {
  return actAsMember(slug, async (member) => {
    await rotateSecret(member, { overlapHours: Number(form.get("overlapHours") ?? Number.NaN) });
  });
}
