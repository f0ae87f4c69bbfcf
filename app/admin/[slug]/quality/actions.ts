"use server";

import { redirect } from "next/navigation";
import { actAsMember } from "@/app/admin/act-as-member";
import { readAsker } from "@/components/admin/ask/read-asker";
import type { Outcome } from "@/components/admin/outcome";
import { splitLines } from "@/components/admin/split-lines";
import { requireRole } from "@/lib/access/scopes";
import { AppError } from "@/lib/base/errors";
import { cancelRun } from "@/lib/evaluation/runs/cancel-run";
import { startRun } from "@/lib/evaluation/runs/start-run";
import { deleteQuestion } from "@/lib/evaluation/saved/delete-question";
import type { ClauseOffer } from "@/lib/evaluation/saved/offer-clauses";
import { saveQuestion } from "@/lib/evaluation/saved/save-question";
import { searchClauses } from "@/lib/evaluation/saved/search-clauses";
import { importQuestions } from "@/lib/evaluation/sheet/import-questions";
import type { ImportReport } from "@/lib/formats/sheets/import-report";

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
      question: form.get("question")?.toString().replaceAll("\r\n", "\n"),
      earlier: splitLines(String(form.get("earlier") ?? "")),
      silent,
      right: silent ? [] : right,
      answerId: form.get("answer") ?? undefined,
    };
    await saveQuestion(member, input, id ?? undefined);
    redirect(`/admin/${slug}/quality`);
  });
}

export async function removeQuestion(slug: string, id: string): Promise<Outcome> {
  return actAsMember(slug, async (member) => {
    await deleteQuestion(member, id);
    redirect(`/admin/${slug}/quality`);
  });
}

/** Without words of its own, the search is for the question. */
export async function findClauses(slug: string, form: FormData): Promise<Outcome<ClauseOffer[]>> {
  return actAsMember(slug, (member) => {
    const words = form.get("words")?.toString().trim() || form.get("question");
    return searchClauses(member, { ...readAsker(form), words, everywhere: form.has("everywhere") });
  });
}

export async function importQuestionFile(slug: string, form: FormData): Promise<Outcome<ImportReport>> {
  return actAsMember(slug, async (member) => {
    requireRole(member, "editor");
    const file = form.get("file");
    if (!(file instanceof File)) throw new AppError("invalid_request", "Choose a file.");
    const options = { dryRun: form.get("dryRun") !== "false", dateOrder: form.get("dateOrder") || undefined };
    return importQuestions(member, new Uint8Array(await file.arrayBuffer()), options);
  });
}

export async function runQuestions(slug: string): Promise<Outcome> {
  return actAsMember(slug, startRun);
}

export async function stopRun(slug: string, id: string): Promise<Outcome> {
  return actAsMember(slug, (member) => cancelRun(member, id));
}
