// What agents do: the inbox, replies and drafts, and finding conversations.
import { equal, ok } from "node:assert/strict";
import { FILTERS } from "@/bench/console/fill-workspace";
import { askForPerson, writeToTeam } from "@/bench/running/live-client";
import { callApi } from "@/bench/running/workspace-client";
import type { Site } from "../open-site";
import { A_SECOND, holds, QUICK, type Row, within } from "../row";

const REPLY = { kind: "reply", text: "Thank you for waiting. I am looking into this now." };

/** A new conversation in which a visitor has put a question to the team. */
async function askTeam({ workspace, nextQuestion }: Site): Promise<{ id: string; question: string; product: string }> {
  const [chat, asked] = [await askForPerson(workspace), nextQuestion()];
  await writeToTeam(workspace.base, chat, asked.question);
  return { id: chat.id, ...asked };
}

async function compose<Reply>({ asOwner }: Site, id: string, step: string, body: object): Promise<Reply> {
  return (await asOwner(`/api/console/SLUG/composer/${id}/${step}`, body)).json();
}

export const TEAM: Row[] = [
  {
    feature: "List the inbox",
    via: "console",
    limit: QUICK,
    async run(site, time, round) {
      if (!round) await askTeam(site);
      holds(await time(() => site.page("/inbox")), "customer@example.com");
    },
  },
  {
    feature: "List the inbox",
    via: "API",
    limit: QUICK,
    async run(site, time, round) {
      if (!round) await askTeam(site);
      holds(await time(() => callApi(site.workspace, "/conversations?state=waiting")), "customer@example.com");
    },
  },
  {
    feature: "Reply",
    via: "console",
    limit: QUICK,
    async run(site, time) {
      const { id } = await askTeam(site);
      equal((await time(() => compose<{ state: string }>(site, id, "messages", REPLY))).state, "sent");
    },
  },
  {
    feature: "Reply",
    via: "API",
    limit: QUICK,
    async run(site, time) {
      const { id } = await askTeam(site);
      await time(() => callApi(site.workspace, `/conversations/${id}/messages`, { ...REPLY, name: "Agent A" }));
      holds(await callApi(site.workspace, `/conversations/${id}`), "Thank you for waiting.");
    },
  },
  {
    feature: "Draft a reply",
    via: "console",
    limit: A_SECOND,
    rounds: 4,
    async run(site, time) {
      const { id, product } = await askTeam(site);
      const draft = await time(() => compose<{ state: string; text: string }>(site, id, "draft", {}));
      equal(draft.state, "drafted");
      holds(draft.text, product);
    },
  },
  {
    feature: "Search, as the customer and as staff",
    via: "console",
    limit: within(400),
    async run(site, time) {
      const { id, question, product } = await askTeam(site);
      holds(await time(() => compose(site, id, "clauses", { words: question })), product);
    },
  },
  {
    feature: "Conversations, seven filters",
    via: "console",
    limit: QUICK,
    run: async ({ page }, time) => holds(await time(() => page(`/conversations?${FILTERS.answers}`)), "? Reference "),
  },
  {
    feature: "Conversations, seven filters",
    via: "API",
    limit: QUICK,
    async run({ workspace }, time) {
      const { answers } = await time(() =>
        callApi<{ answers: { rating: string }[] }>(workspace, `/answers?${FILTERS.answers}`),
      );
      ok(answers.length && answers.every(({ rating }) => rating === "up"));
    },
  },
  {
    feature: "Insights for a year",
    via: "console",
    limit: QUICK,
    run: async ({ page }, time) => holds(await time(() => page("/insights?last=365")), "Product Guide"),
  },
];
