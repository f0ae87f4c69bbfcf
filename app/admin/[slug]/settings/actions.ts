"use server";

import { actAsMember } from "@/app/admin/act-as-member";
import type { Outcome } from "@/components/admin/outcome";
import { parseSynonyms } from "@/components/admin/settings/synonym-lines";
import { splitLines } from "@/components/admin/split-lines";
import { createApiKey, revokeApiKey } from "@/lib/access/api-keys";
import { revealIdentitySecret } from "@/lib/access/identity-token";
import { changeEmbedder } from "@/lib/search/generations";
import { changeSettings } from "@/lib/workspaces/settings";
import { contactAddress } from "./contact-address";

const textOf = (form: FormData, name: string): string => String(form.get(name) ?? "");

export async function saveSettings(slug: string, form: FormData): Promise<Outcome> {
  return actAsMember(slug, async (member) => {
    await changeSettings(member, {
      name: textOf(form, "name"),
      timeZone: textOf(form, "timeZone"),
      contactUrl: contactAddress(textOf(form, "contactUrl")),
      starters: splitLines(textOf(form, "starters")),
      synonyms: parseSynonyms(textOf(form, "synonyms")),
    });
  });
}

export async function saveStrictness(slug: string, form: FormData): Promise<Outcome> {
  return actAsMember(slug, async (member) => {
    await changeSettings(member, { strictness: textOf(form, "strictness") });
  });
}

export async function chooseEmbedder(slug: string, form: FormData): Promise<Outcome> {
  return actAsMember(slug, (member) => changeEmbedder(member, textOf(form, "embedder")));
}

export async function createKey(slug: string, form: FormData): Promise<Outcome<string>> {
  return actAsMember(slug, (member) => createApiKey(member, form.get("name"), form.getAll("scopes")));
}

export async function revokeKey(slug: string, id: string): Promise<Outcome> {
  return actAsMember(slug, (member) => revokeApiKey(member, id));
}

export async function revealSecret(slug: string): Promise<Outcome<string>> {
  return actAsMember(slug, revealIdentitySecret);
}
