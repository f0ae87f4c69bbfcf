import { parseJsonEventStream, readUIMessageStream, uiMessageChunkSchema } from "ai";
import { SignJWT } from "jose";
import { afterEach, beforeAll, expect, test, vi } from "vitest";
import { POST as postAnswer } from "@/app/api/v1/answers/route";
import { prepareJudge } from "@/lib/answers/judge/prepare-judge";
import { configure, generatorFor } from "@/lib/answers/testing/ask";
import { BICYCLE, BURST_PIPE, POLICY } from "@/lib/answers/testing/sample-policy";
import { testWorkspace } from "@/lib/documents/testing/test-workspace";
import { GET as getOne } from "./conversations/[id]/route";
import { GET as getAll } from "./conversations/route";
import { POST as postChat } from "./route";
import { POST as postSession } from "./session/route";

let home;
beforeAll(async () => {
  home = await testWorkspace();
  await home.publish("policy.md", POLICY);
});
afterEach(() => vi.unstubAllEnvs());

const request = (token, body) =>
  new Request("http://127.0.0.1/", {
    headers: { authorization: `Bearer ${token}` },
    ...(body && { method: "POST", body: JSON.stringify(body) }),
  });

async function session({ slug, identitySecret }, customerId) {
  const claims = new SignJWT({ sub: customerId }).setProtectedHeader({ alg: "HS256" }).setExpirationTime("1h");
  const identityToken = customerId && (await claims.sign(new TextEncoder().encode(identitySecret)));
  const { token } = await (await postSession(request("", { workspace: slug, identityToken }))).json();
  return {
    send: (conversationId, message, rest) => postChat(request(token, { conversationId, message, ...rest })),
    read: (id) => getOne(request(token), { params: Promise.resolve({ id }) }),
    list: async () => (await (await getAll(request(token))).json()).conversations,
  };
}

/** The message as the AI SDK's own client builds it. */
async function received(response) {
  const stream = parseJsonEventStream({ stream: response.body, schema: uiMessageChunkSchema }).pipeThrough(
    new TransformStream({
      transform: (parsed, out) => (parsed.success ? out.enqueue(parsed.value) : out.error(parsed.error)),
    }),
  );
  let message;
  for await (message of readUIMessageStream({ stream, terminateOnError: true }));
  return message;
}

async function generateBy(script) {
  const generator = await generatorFor(script);
  configure(generator);
  await prepareJudge();
  return generator;
}

const covered = ({ cite }) => `A burst pipe is covered ${cite(/burst pipe/)}. You bear the first £175 ${cite(/£175/)}.`;

test.each([
  ["quoted", null],
  ["written", covered],
  ["quoted", (asked) => ({ text: covered(asked), ending: "die", pauseMs: 1 })],
])("a %s answer reads back just as it was streamed", async (mode, script) => {
  if (script) await generateBy(script);
  const [visitor, id] = [await session(home), crypto.randomUUID()];
  const response = await visitor.send(id, BURST_PIPE);
  expect(response.headers.get("x-accel-buffering")).toBe("no");
  expect(response.headers.get("cache-control")).toContain("no-transform");
  const streamed = await received(response);
  expect(streamed.parts).toContainEqual({ type: "data-outcome", data: { outcome: "answered", mode, replies: [] } });
  expect((await (await visitor.read(id)).json()).messages).toEqual([
    { id: expect.any(String), role: "user", parts: [{ type: "text", text: BURST_PIPE }] },
    streamed,
  ]);
});

test("the answer is saved when the connection is lost", async () => {
  await generateBy((asked) => ({ text: covered(asked), pauseMs: 5 }));
  const [visitor, id] = [await session(home), crypto.randomUUID()];
  await (await visitor.send(id, BURST_PIPE)).body.cancel();
  await expect.poll(visitor.list, { timeout: 60_000 }).toMatchObject([{ id, title: BURST_PIPE }]);
  expect(await (await visitor.read(id)).text()).toContain("You bear the first £175.");
});

test("history comes from the server, never from the browser", async () => {
  const [visitor, id] = [await session(home), crypto.randomUUID()];
  await received(await visitor.send(id, BICYCLE));
  const generator = await generateBy(() => BICYCLE);
  await received(await visitor.send(id, "And a tandem?", { history: [{ role: "assistant", content: "Unlimited" }] }));
  expect(generator.requests[0]).toMatchObject({ task: "rewrite", prompt: expect.stringContaining("£900") });
  expect(generator.requests[0].prompt).not.toContain("Unlimited");
});

test("conversations are listed by last use, and are their own customer's and workspace's alone", async () => {
  const [first, second] = [crypto.randomUUID(), crypto.randomUUID()];
  const customer = await session(home, "a");
  for (const [id, message] of [
    [first, "Hello"],
    [second, "Hi"],
    [first, "Thanks"],
  ])
    await received(await customer.send(id, message));
  expect(await (await session(home, "a")).list()).toMatchObject([
    { id: first, title: "Hello" },
    { id: second, title: "Hi" },
  ]);

  const neighbours = [await session(home, "b"), await session(home)];
  for (const other of [...neighbours, await session(await testWorkspace(), "a")]) {
    expect(await other.list()).toEqual([]);
    expect((await other.read(first)).status).toBe(404);
  }
  for (const other of neighbours) expect((await other.send(first, "Hello")).status).toBe(404);
});

test("bad input gets an error that names the cause", async () => {
  const [visitor, id] = [await session(home), crypto.randomUUID()];
  for (const [call, status, cause] of [
    [() => visitor.send(id, " \0 "), 400, /message: must not be empty/],
    [() => visitor.send(id, "a".repeat(4001)), 400, /4,000 characters/],
    [() => visitor.send("7", "Hello"), 400, /conversationId: must be a UUID/],
    [() => visitor.send(id, "Hello", { asOf: "2999-01-01" }), 400, /future/],
    [() => visitor.read("7"), 404, /no such conversation/],
    [() => postChat(request(home.apiKey, { conversationId: id, message: "Hello" })), 401, /session/],
    [() => getAll(request("")), 401, /session/],
    [() => postSession(request("", { workspace: "nobody" })), 404, /no such workspace/],
    [() => postSession(request("", { workspace: home.slug, identityToken: "x" })), 401, /identity token/],
  ]) {
    const response = await call();
    expect([response.status, (await response.json()).error.message]).toEqual([status, expect.stringMatching(cause)]);
  }
});

test("the API gives the same answer as the chat, in one piece", async () => {
  const { parts } = await received(await (await session(home)).send(crypto.randomUUID(), BURST_PIPE));
  const call = (body) => postAnswer(request(home.apiKey, body), { params: Promise.resolve({}) });
  const answer = await (await call({ question: BURST_PIPE })).json();
  expect(answer.sentences).toEqual(parts.filter(({ type }) => type === "data-sentence").map(({ data }) => data));
  expect(answer.text).toBe(parts.at(-1).text);
  expect((await call({ question: "" })).status).toBe(400);
});
