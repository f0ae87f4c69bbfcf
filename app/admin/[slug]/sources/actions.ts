"use server";

import { actAsMember } from "@/app/admin/act-as-member";
import type { Outcome } from "@/components/admin/outcome";
import { addSource, removeSource, syncSourceNow } from "@/lib/documents/sources/manage-sources";

export async function addHelpCentre(slug: string, form: FormData): Promise<Outcome> {
  return actAsMember(slug, (member) =>
    addSource(member, {
      url: form.get("url"),
      audience: form.getAll("audience"),
      products: form.getAll("product"),
      intervalHours: Number(form.get("intervalHours")),
    }),
  );
}

export async function syncHelpCentre(slug: string, id: string): Promise<Outcome> {
  return actAsMember(slug, (member) => syncSourceNow(member, id));
}

export async function removeHelpCentre(slug: string, id: string): Promise<Outcome> {
  return actAsMember(slug, (member) => removeSource(member, id));
}
