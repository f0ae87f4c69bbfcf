"use server";

import { redirect } from "next/navigation";
import { actAsMember } from "@/app/admin/act-as-member";
import { typed, versionIn } from "@/app/admin/typed";
import { readAsker } from "@/components/admin/ask/read-asker";
import type { Outcome } from "@/components/admin/forms/outcome";
import { splitLines } from "@/components/admin/forms/split-lines";
import { cancelRun, startRun } from "@/lib/evaluation/runs/manage-runs";
import { deleteQuestion, saveQuestion } from "@/lib/evaluation/saved/manage-questions";
import type { ClauseOffer } from "@/lib/evaluation/saved/offer-clauses";
import { searchClauses } from "@/lib/evaluation/saved/search-clauses";
import { admitQuestion } from "@/lib/platform/serving/admit";

/** `id` is null for a new question. */
export async function submitQuestion(slug: string, id: string | null, form: FormData): Promise<Outcome> {
  return actAsMember(slug, async (member) => {
    const right = form.getAll("right").map((value) => {
      const [clauseId, start, end] = String(value).split(" ");
      return { clauseId, start: Number(start), end: Number(end) };
    });
    const silent = form.get("expected") === "silent";
    const input = {
      ...readAsker(form),
      question: typed(form, "question"),
      earlier: splitLines(typed(form, "earlier")),
      silent,
      right: silent ? [] : right,
      answerId: form.get("answer") ?? undefined,
    };
    await saveQuestion(member, input, id ?? undefined, versionIn(form));
    redirect(`/admin/${slug}/quality`);
  });
}

export async function removeQuestion(slug: string, id: string): Promise<Outcome> {
  return actAsMember(slug, async (member) => {
    await deleteQuestion(member, id);
    redirect(`/admin/${slug}/quality`);
  });
}

/** If no search words are typed, it searches for the question. */
export async function searchRightClauses(slug: string, form: FormData): Promise<Outcome<ClauseOffer[]>> {
  return actAsMember(slug, (member) => {
    const words = typed(form, "words") || typed(form, "question");
    const input = { ...readAsker(form), words, everywhere: form.has("everywhere") };
    return admitQuestion(member, () => searchClauses(member, input));
  });
}

export async function runQuestions(slug: string): Promise<Outcome> {
  return actAsMember(slug, startRun);
}

export async function stopRun(slug: string, id: string): Promise<Outcome> {
  return actAsMember(slug, (member) => cancelRun(member, id));
}
