"use server";

import { actAsMember } from "@/app/admin/act-as-member";
import { typed } from "@/app/admin/typed";
import type { Outcome } from "@/components/admin/outcome";
import { splitLines } from "@/components/admin/split-lines";
import { validate } from "@/lib/base/validate";
import type { ProductNotice } from "@/lib/conversations/chat-message";
import { type TriedMessage, tryTopics } from "@/lib/conversations/rules/try-topics";
import { changeAssistantSettings, noticeSchema, topicSchema } from "@/lib/workspaces/assistant-settings";
import { addWebhook, removeWebhook, testWebhook } from "@/lib/workspaces/webhooks/manage-webhooks";

function change(slug: string, changes: Parameters<typeof changeAssistantSettings>[1]): Promise<Outcome> {
  return actAsMember(slug, async (member) => void (await changeAssistantSettings(member, changes)));
}

/** Entries go by their content and not their place, since another editor may have changed the list meanwhile. */
function replaced<Entry>(list: Entry[], isOld: (entry: Entry) => boolean, entry: Entry | null): Entry[] {
  const at = list.findIndex(isOld);
  return list.toSpliced(at < 0 ? list.length : at, 1, ...(entry ? [entry] : []));
}

export async function setPaused(slug: string, paused: boolean): Promise<Outcome> {
  return change(slug, { paused });
}

export async function savePausedMessage(slug: string, form: FormData): Promise<Outcome> {
  return change(slug, { pausedMessage: typed(form, "pausedMessage") || null });
}

export async function saveAnswerRules(slug: string, form: FormData): Promise<Outcome> {
  return change(slug, { guidance: typed(form, "guidance") || null, quotesOnly: form.has("quotesOnly") });
}

export async function saveEmergencyMessage(slug: string, form: FormData): Promise<Outcome> {
  return change(slug, { emergencyMessage: typed(form, "emergencyMessage") || null });
}

/** Without `old` it adds the topic, and without `form` it removes it. */
export async function saveTopic(slug: string, old: string | null, form: FormData | null): Promise<Outcome> {
  const given = form && {
    topic: typed(form, "topic"),
    examples: splitLines(typed(form, "examples")),
    exceptions: splitLines(typed(form, "exceptions")),
    message: typed(form, "message") || null,
  };
  return change(slug, ({ topics }) => ({
    topics: replaced(topics, ({ topic }) => topic === old, given && validate(topicSchema, given)),
  }));
}

export async function tryQuestion(slug: string, form: FormData): Promise<Outcome<TriedMessage>> {
  return actAsMember(slug, (member) => tryTopics(member, typed(form, "question")));
}

/** Without `old` it adds the notice, and without `form` it removes it. */
export async function saveNotice(slug: string, old: ProductNotice | null, form: FormData | null): Promise<Outcome> {
  const given = form && { product: typed(form, "product"), text: typed(form, "text") };
  const isOld = ({ product, text }: ProductNotice): boolean => product === old?.product && text === old.text;
  return change(slug, ({ notices }) => ({ notices: replaced(notices, isOld, given && validate(noticeSchema, given)) }));
}

export async function saveMailbox(slug: string, form: FormData): Promise<Outcome> {
  return change(slug, { handoffEmail: typed(form, "handoffEmail") || null });
}

export async function saveLimits(slug: string, form: FormData): Promise<Outcome> {
  const count = (name: string): number => Number(typed(form, name));
  return change(slug, {
    visitorLimit: count("visitorLimit"),
    addressLimit: count("addressLimit"),
    workspaceLimit: count("workspaceLimit"),
    dailyTokens: typed(form, "dailyTokens") ? count("dailyTokens") : null,
  });
}

/** Gives its secret. */
export async function createWebhook(slug: string, form: FormData): Promise<Outcome<string>> {
  const input = { url: typed(form, "url"), events: form.getAll("events") };
  return actAsMember(slug, async (member) => (await addWebhook(member, input)).secret);
}

export async function sendTest(slug: string, id: string): Promise<Outcome<string>> {
  return actAsMember(slug, async (member) => {
    await testWebhook(member, id);
    return "The test arrived.";
  });
}

export async function deleteWebhook(slug: string, id: string): Promise<Outcome> {
  return actAsMember(slug, (member) => removeWebhook(member, id));
}
