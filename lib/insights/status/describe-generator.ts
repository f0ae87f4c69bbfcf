import { desc, gt, sql } from "drizzle-orm";
import { answers } from "@/db/schema/answers";
import { inWorkspace } from "@/db/workspace-transaction";
import type { Member } from "@/lib/access/scopes";
import type { Fallback } from "@/lib/answers/record/answer-record";
import { describeAssistant } from "@/lib/conversations/rules/describe-assistant";
import { loadGenerator } from "@/lib/models/load-generator";
import type { Part } from "./part";

const RECENT_ANSWERS = 20;

/** The other fallbacks are about one answer, and say nothing of the generator's health. */
const OUTAGES: Partial<Record<Fallback, { what: string; remedy: string }>> = {
  failed: {
    what: "failed",
    remedy: "Test it for the cause. The operator should check `OPENAI_API_KEY` and `OPENAI_BASE_URL`.",
  },
  "timed-out": {
    what: "took too long",
    remedy:
      "The operator can raise `FINEPRINT_CHAT_TIMEOUT_SECONDS`, or name a faster model in `FINEPRINT_CHAT_MODEL`.",
  },
  "rate-limited": {
    what: "was over its rate limit or quota",
    remedy: "The operator should check the account's credit and limits with the model's provider.",
  },
  "too-long": {
    what: "found the passages too long",
    remedy: "The operator should give the model a larger context window.",
  },
};

/** It goes by this workspace's latest answers, so that opening the page spends no tokens. */
export async function describeGenerator(member: Member): Promise<Part> {
  const name = "Generator";
  const model = loadGenerator()?.name;
  if (!model) {
    const remedy = "For written answers, the operator sets `OPENAI_API_KEY` or `OPENAI_BASE_URL`.";
    return { name, state: "off", summary: "Answers quote the documents word for word.", remedy };
  }
  if ((await describeAssistant(member)).tokensToday.isReached) {
    const remedy = "Raise the tokens a day under Assistant, or wait until tomorrow.";
    return { name, state: "fault", summary: "Today's tokens are spent, so answers are quoted.", remedy };
  }
  const recent = await recentFallbacks(member);
  const outage = recent[0] ? OUTAGES[recent[0]] : undefined;
  if (outage) {
    const summary = `${model} ${outage.what} when it was last asked, so that answer was quoted.`;
    return { name, state: "fault", summary, remedy: outage.remedy };
  }
  if (!recent.length)
    return {
      name,
      state: "set up",
      summary: `${model} has not been asked for any of this workspace's latest answers.`,
    };
  const replied = recent.filter((fallback) => !fallback || !OUTAGES[fallback]).length;
  return { name, state: "working", summary: `${model} replied to ${replied} of its last ${recent.length} requests.` };
}

/** Of the last day's latest answers, those for which the generator was asked. The newest comes first. */
async function recentFallbacks(member: Member): Promise<(Fallback | null)[]> {
  const rows = await inWorkspace(member, (tx) =>
    tx
      .select({
        generator: sql<string | null>`record #>> '{models,generator}'`,
        fallback: sql<Fallback | null>`record ->> 'fallback'`,
      })
      .from(answers)
      .where(gt(answers.createdAt, sql`now() - interval '1 day'`))
      .orderBy(desc(answers.createdAt))
      .limit(RECENT_ANSWERS),
  );
  return rows.filter(({ generator }) => generator).map(({ fallback }) => fallback);
}
