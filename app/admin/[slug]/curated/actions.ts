"use server";

import { redirect } from "next/navigation";
import { actAsMember } from "@/app/admin/act-as-member";
import { typed, versionIn } from "@/app/admin/typed";
import type { Outcome } from "@/components/admin/forms/outcome";
import { splitLines } from "@/components/admin/forms/split-lines";
import { deleteDocument } from "@/lib/erasure/delete-document";
import { confirmCurated, keepForEarlier } from "@/lib/insights/curated/confirm-curated";
import type { SupportingClause } from "@/lib/insights/curated/curated";
import { findSupportingClauses } from "@/lib/insights/curated/grounds";
import { createCurated, editCurated } from "@/lib/insights/curated/save-curated";
import type { CuratedOrigin } from "@/lib/insights/curated/start-curated";
import { admitQuestion } from "@/lib/platform/serving/admit";

function fieldsOf(form: FormData, origin: CuratedOrigin): object {
  return {
    ...origin,
    question: form.get("question") ?? undefined,
    text: form.get("text") ?? undefined,
    phrasings: splitLines(typed(form, "phrasings")),
    audience: form.getAll("audience"),
    products: form.getAll("product"),
    grounds: [...form].flatMap(([name, value]) => (name === "ground" || name.startsWith("ground-") ? value : [])),
  };
}

export async function writeCurated(slug: string, origin: CuratedOrigin, form: FormData): Promise<Outcome> {
  return actAsMember(slug, async (member) => {
    const { id } = await createCurated(member, fieldsOf(form, origin));
    redirect(`/admin/${slug}/curated/${id}`, "replace");
  });
}

export async function saveCurated(slug: string, id: string, origin: CuratedOrigin, form: FormData): Promise<Outcome> {
  return actAsMember(slug, async (member) => {
    await editCurated(member, id, { ...fieldsOf(form, origin), ifVersion: versionIn(form) });
    // Drop the origin from the URL, so that a later save does not also close questions asked in the meantime.
    if (origin.gap ?? origin.answer) redirect(`/admin/${slug}/curated/${id}`, "replace");
  });
}

export async function confirmStillRight(slug: string, id: string, seen: string): Promise<Outcome> {
  return actAsMember(slug, (member) => confirmCurated(member, id, seen));
}

export async function keepForEarlierWording(slug: string, id: string, seen: string): Promise<Outcome> {
  return actAsMember(slug, (member) => keepForEarlier(member, id, seen));
}

export async function removeCurated(slug: string, id: string): Promise<Outcome> {
  return actAsMember(slug, async (member) => {
    await deleteDocument(member, id);
    redirect(`/admin/${slug}/curated`, "replace");
  });
}

export async function searchSupportingClauses(slug: string, words: string): Promise<Outcome<SupportingClause[]>> {
  return actAsMember(slug, (member) => admitQuestion(member, () => findSupportingClauses(member, words)));
}
