import { sql } from "drizzle-orm";
import { beforeAll, describe, expect, test } from "vitest";
import { generateBy, session } from "@/app/api/chat/testing/chat-client";
import { inWorkspace } from "@/db/workspace-transaction";
import { ask } from "@/lib/answers/testing/ask";
import { BICYCLE, BURST_PIPE, POLICY } from "@/lib/answers/testing/sample-policy";
import { changeDocument } from "@/lib/documents/library/change-document";
import { testWorkspace } from "@/lib/documents/testing/test-workspace";
import { deleteDocument } from "@/lib/erasure/delete-document";
import { eraseCustomer } from "@/lib/erasure/erase-customer";
import { purgeDocument } from "@/lib/erasure/purge-document";
import { advanceRun, QUESTIONS_PER_JOB } from "@/lib/evaluation/runs/advance-run";
import { cancelRun, startRun } from "@/lib/evaluation/runs/manage-runs";
import { filterQuestions, reportQuality, reportQuestion } from "@/lib/evaluation/runs/report-quality";
import { draftFromAnswer } from "@/lib/evaluation/saved/draft-from-answer";
import { deleteQuestion, saveQuestion } from "@/lib/evaluation/saved/manage-questions";
import { prepareQuestion } from "@/lib/evaluation/saved/prepare-question";
import { asAsked, MOST_QUESTIONS } from "@/lib/evaluation/saved/question-fields";
import { listSavedQuestions } from "@/lib/evaluation/saved/saved-question";
import { searchClauses } from "@/lib/evaluation/saved/search-clauses";
import { exportQuestions } from "@/lib/evaluation/sheet/export-questions";
import { importQuestions } from "@/lib/evaluation/sheet/import-questions";
import { formatCsv } from "@/lib/formats/sheets/write-csv";
import { editCurated } from "@/lib/insights/curated/save-curated";
import { openShop } from "@/lib/insights/testing/open-shop";
import { changeAssistantSettings } from "@/lib/workspaces/assistant-settings";

const SILENT = "Which wine goes with trout?";
const FENCE = "Are fences blown down by wind covered?";
const run = (w, statement) => inWorkspace(w.owner, (tx) => tx.execute(statement));
const load = (w, text, options) => importQuestions(w.owner, Buffer.from(text), { dryRun: false, ...options });
const texts = ({ lines }) => lines.map(({ line, text }) => `${line} ${text}`);

async function runAll(w) {
  await advanceRun(w.worker, await startRun(w.owner));
  return reportQuality(w.owner);
}

const losses = ({ questions }) => questions.map(({ result, change }) => [result?.lostAt, change]);

test("a curated answer mends a miss if it rests on the right clause", async () => {
  const w = await openShop();
  await w.publish("policy.md", POLICY, { key: "policy" });
  const question = "Is my two-wheeler safe with you?";
  await load(w, `question,document,clause\n${question},policy,3.1`);
  const fields = { question, text: "Yes, if it is locked.", audience: ["public"] };
  const id = await w.curate(question, fields.text);
  const [{ result, right }] = (await runAll(w)).questions;
  expect(result).toMatchObject({ lostAt: expect.any(String), warning: expect.stringContaining("tick that clause") });
  await editCurated(w.owner, id, { ...fields, grounds: [right[0].clauseId] });
  expect(losses(await runAll(w))).toEqual([[null, "mended"]]);
});

test("a run follows right clauses into a new edition, names the stage of each miss, and stores no answer", async () => {
  const w = await testWorkspace();
  const { id } = await w.publish("policy.md", POLICY, { key: "policy" });
  const rows = [`${BURST_PIPE},policy,2.1`, `${BICYCLE},policy,3.1`, `${FENCE},policy,Garden`, `${SILENT},,,yes`];
  await load(w, ["question,document,clause,silent", ...rows, "Is a stolen bicycle covered?,,,yes"].join("\n"));
  const first = await runAll(w);
  expect(losses(first)).toEqual([...Array(4).fill([null, null]), ["abstention", null]]);
  expect(first.scores).toMatchObject({ before: null, overall: { share: 0.8 }, run: { total: 5, right: 4 } });

  const next = POLICY.replace("3. Theft", "5. Theft").replace("3.1 We pay up to £900", "5.1 We pay up to £700");
  await w.publish("policy.md", next.replace(/## 4\. Garden[^#]+/, ""), { key: "policy" });
  const second = await runAll(w);
  expect(losses(second).slice(0, 3)).toEqual([
    [null, null],
    [null, null],
    ["reading", "broke"],
  ]);
  expect(second.questions.map(({ result }) => /worded differently/.test(result.warning))).toEqual([
    false,
    true,
    false,
    false,
    false,
  ]);
  expect(second.scores.stages[0]).toMatchObject({ stage: "reading", lost: 1, change: expect.closeTo(-1 / 3) });
  expect(filterQuestions(second.questions, {})[0].question).toBe(FENCE);
  expect(filterQuestions(second.questions, { q: "BICYCLE", result: "missed" })).toMatchObject([{ silent: true }]);
  expect((await reportQuestion(w.owner, second.questions[1].id)).cited[0]).toMatchObject({ label: "5.1", edition: 2 });

  await changeDocument(w.owner, id, { audience: ["staff"] });
  expect(losses(await runAll(w))).toEqual([
    ["access", "broke"],
    ["access", "broke"],
    ["access", null],
    [null, null],
    [null, "mended"],
  ]);
  expect(await searchClauses(w.owner, { words: "bicycle" })).toEqual([]);
  expect((await searchClauses(w.owner, { words: "bicycle", everywhere: true }))[0].label).toBe("5.1");
  expect(
    await run(w, sql`select from answers union all select from conversations union all select from tallies`),
  ).toHaveLength(0);
  expect(await reportQuality((await testWorkspace()).owner)).toEqual({ runs: [], scores: null, questions: [] });
});

test("a run is started once, goes on in slices, may be repeated, and stops when it is cancelled", async () => {
  const [w, other] = [await testWorkspace(), await testWorkspace()];
  await expect(startRun(w.owner)).rejects.toThrow("nothing to run");
  const total = QUESTIONS_PER_JOB + 2;
  await load(w, `question,silent\n${Array.from({ length: total }, (_, n) => `What is item ${n}?,yes`).join("\n")}`);
  const [id, again] = await Promise.all([startRun(w.owner), startRun(w.owner)]);
  expect(again).toBe(id);
  await advanceRun(w.worker, id);
  expect(await reportQuality(w.owner)).toMatchObject({ runs: [{ state: "running", asked: total - 2 }], scores: null });
  await Promise.all([advanceRun(w.worker, id), advanceRun(w.worker, id)]);
  await cancelRun(w.owner, id);
  expect((await reportQuality(w.owner)).runs).toMatchObject([{ state: "done", asked: total, right: total }]);

  const second = await startRun(w.owner);
  await expect(cancelRun(other.owner, second)).rejects.toThrow("no such run");
  await cancelRun(w.owner, second);
  await advanceRun(w.worker, second);
  expect(await reportQuality(w.owner)).toMatchObject({
    runs: [{ state: "cancelled", asked: 0 }, { id }],
    scores: { run: { id } },
  });
});

test("a run's tokens count against the day's cap, and it keeps to that", async () => {
  const w = await testWorkspace();
  await w.publish("policy.md", POLICY, { key: "policy" });
  await generateBy(({ cite }) => `We pay up to £900 for a stolen bicycle ${cite(/bicycle/)}.`);
  await load(w, `question,document,clause\n${BICYCLE},policy,3.1`);
  expect((await runAll(w)).questions[0].result).toMatchObject({ lostAt: null, warning: null });
  const [{ tokens }] = await run(w, sql`select tokens::int from token_days`);
  await changeAssistantSettings(w.owner, { dailyTokens: tokens });
  expect((await runAll(w)).questions[0].result.warning).toContain("token cap");
  expect(await run(w, sql`select tokens::int from token_days`)).toEqual([{ tokens }]);
});

test("a question from a conversation keeps its reader and history, and its words go with their document and customer", async () => {
  const w = await testWorkspace();
  const policy = await w.publish("policy.md", POLICY);
  const [customer, conversation] = [await session(w, "A"), crypto.randomUUID()];
  await customer.say(conversation, "Hello");
  await customer.say(conversation, BICYCLE);
  const { id: answerId } = await customer.say(conversation, BURST_PIPE, { asOf: "2024-05-01" });
  const draft = await draftFromAnswer(w.owner, answerId);
  const input = { ...asAsked(draft), right: draft.cited.slice(0, 1), answerId };
  const id = await saveQuestion(w.owner, input);
  await expect(saveQuestion(w.owner, { ...input, question: "Reworded?" })).rejects.toThrow("saved as a test already");
  expect((await draftFromAnswer(w.owner, (await ask(w, BICYCLE)).id)).asOf).toBeNull();

  const prepared = async () => prepareQuestion(w.worker, (await listSavedQuestions(w.worker, [id]))[0]);
  expect(await prepared()).toMatchObject({
    reader: { customerId: "A", day: "2024-05-01", subject: null },
    ask: { question: BURST_PIPE, history: [{ content: BICYCLE }, { content: expect.stringContaining("£900") }] },
  });
  await deleteDocument(w.owner, policy.id);
  expect(JSON.stringify([await prepared(), await reportQuestion(w.owner, id)])).not.toMatch(/£|Lantern/);
  await purgeDocument(w.worker, policy.id);
  expect(filterQuestions((await reportQuality(w.owner)).questions, { result: "incomplete" })).toHaveLength(1);

  await saveQuestion(w.owner, { question: SILENT, customerId: "A", silent: true });
  const kept = await saveQuestion(w.owner, { question: SILENT, silent: true });
  await eraseCustomer(w.owner, "A");
  expect(await listSavedQuestions(w.owner)).toMatchObject([{ id: kept }]);
});

describe("saving and importing", () => {
  let w;
  beforeAll(async () => {
    w = await testWorkspace();
    await w.publish("policy.md", POLICY, { key: "policy" });
    await w.publish(
      "hire.md",
      "# Hire\n\n## Canoes\n\n1. Book first.\n2. Pay later.\n\n## Bikes\n\n1. Wear a helmet.\n2. Lock up.",
      { key: "hire" },
    );
  });

  test("a question is checked, edited and deleted, each in the audit log", async () => {
    const [clause] = await searchClauses(w.owner, { words: "stolen bicycle" });
    const other = await testWorkspace();
    const input = { question: "Is my son's bike covered?", right: [clause] };
    await expect(saveQuestion(w.owner, { ...input, right: [] })).rejects.toThrow("Choose the right clause");
    await expect(saveQuestion(w.owner, { ...input, groups: ["gold"] })).rejects.toThrow("Only a customer");
    await expect(saveQuestion(w.owner, { ...input, right: [{ ...clause, end: 9999 }] })).rejects.toThrow("outside");
    await expect(saveQuestion(other.owner, input)).rejects.toMatchObject({ code: "not_found" });
    const id = await saveQuestion(w.owner, input);
    await expect(saveQuestion(w.owner, { ...input, question: "is my son’s\u00a0 BIKE covered?" })).rejects.toThrow(
      "saved already",
    );
    await runAll(w);
    await saveQuestion(w.owner, input, id);
    expect((await reportQuestion(w.owner, id)).question.result).not.toBeNull();
    await saveQuestion(w.owner, { ...input, staff: true }, id);
    expect((await reportQuestion(w.owner, id)).question).toMatchObject({ staff: true, result: null });
    await expect(deleteQuestion(other.owner, id)).rejects.toThrow("no such test question");
    await deleteQuestion(w.owner, id);
    expect(await reportQuality(w.owner)).toMatchObject({ questions: [], scores: null });
    const logged = await run(w, sql`select action from audit_entries where subject_id = ${id} order by created_at`);
    expect(logged.map(({ action }) => action)).toEqual([
      "Added a test question",
      "Changed a test question",
      "Deleted a test question",
    ]);
  });

  test("a dry run saves nothing and says what the import then does, with a cause for each failed row", async () => {
    const file = [
      "Question;Document;Clause;Quote;Silent;Customer ID;Groups;As of;Earlier questions",
      '=1+1 pipes?;LANTERN HOME POLICY;Clause 2.1;;;007;"gold, plus;";25.12.2024;"One?\nTwo?"',
      "Water?;policy;;river that bursts",
      "Water?;policy;2.1",
      "Later?",
      "Helmet?;hire;1",
      "Helmet?;policy;3.1",
      "A?;manual;1",
      "B?;policy;;We pay for yachts lost at sea",
      "C?;policy;2.1;;yes",
      "D?;;;;maybe",
      "E?;;;;yes;;;03/04/2025",
      ";policy;2.1",
    ].join("\r\n");
    const dry = await load(w, file, { dryRun: true });
    expect(await listSavedQuestions(w.owner)).toEqual([]);
    expect(texts(dry.failed)).toEqual(
      [
        /^7 .*has 2 clauses “1”/,
        /^8 Line 7, which has the same question/,
        /^9 No document/,
        /^10 The quote is not in/,
        /^11 .*also names a clause/,
        /^12 .*must be yes or no/,
        /^13 .*day or its month first/,
        /^14 The question must not be empty/,
      ].map((cause) => expect.stringMatching(cause)),
    );
    expect(texts(dry.warned)).toEqual([expect.stringMatching(/^6 It has no right clause/)]);
    expect(await load(w, file)).toEqual({ ...dry, dryRun: false });
    expect(await listSavedQuestions(w.owner)).toMatchObject([
      {
        question: "=1+1 pipes?",
        customerId: "007",
        groups: ["gold, plus"],
        asOf: "2024-12-25",
        earlier: [{}, { question: "Two?" }],
      },
      { right: [{ label: "2.1" }, { label: "2.2", quote: "river that bursts" }] },
      { question: "Later?", right: [], silent: false },
    ]);
  });

  test("its own export changes nothing, even after a new edition, and a new clause changes one question", async () => {
    await w.publish("policy.md", `${POLICY}\n6.2 Nothing is paid for war.`, { key: "policy" });
    const { header, rows } = await exportQuestions(w.owner);
    expect(await load(w, formatCsv(header, rows))).toMatchObject({ unchanged: { count: 4 }, added: { count: 0 } });
    const report = await load(w, "question,document,clause\nlater?,policy,6.2\nWater?,,");
    expect([texts(report.changed), report.unchanged.count]).toEqual([["2 later? → Lantern Home Policy, 6.2"], 1]);
  });

  test("the rows past the limit fail", async () => {
    const rows = Array.from({ length: MOST_QUESTIONS }, (_, n) => `Question ${n}?`);
    const { added, failed } = await load(w, ["question", ...rows].join("\n"));
    expect([added.count, failed.count]).toEqual([MOST_QUESTIONS - 3, 3]);
    await expect(saveQuestion(w.owner, { question: "One more?", silent: true })).rejects.toThrow("Delete some first");
  });
});
