import { generateText } from "ai";
import { afterEach, expect, test, vi } from "vitest";
import { loadGenerator, loadJudgingModel } from "./load-generator";
import { ANSWER, askObject } from "./testing/call-model";
import { loopbackServer } from "./testing/loopback-server";
import { scriptedProvider } from "./testing/scripted-providers";

afterEach(() => vi.unstubAllEnvs());

test("there is a generator only with a key or an address", () => {
  vi.stubEnv("OPENAI_BASE_URL", "");
  vi.stubEnv("OPENAI_API_KEY", "");
  expect(loadGenerator()).toBeNull();
  vi.stubEnv("OPENAI_API_KEY", "key");
  expect(loadGenerator()).not.toBeNull();
});

test.each(["key", ""])("writes through /chat/completions with the key %j", async (key) => {
  const { url, requests } = await loopbackServer(() => ({
    choices: [{ index: 0, finish_reason: "stop", message: { role: "assistant", content: "Written." } }],
  }));
  vi.stubEnv("OPENAI_BASE_URL", `${url}/v1`);
  vi.stubEnv("OPENAI_API_KEY", key);
  vi.stubEnv("FINEPRINT_CHAT_MODEL", "writer");
  const { name, model } = loadGenerator();

  expect((await generateText({ model, prompt: "Write." })).text).toBe("Written.");
  expect([name, JSON.parse(requests[0].body).model]).toEqual(["writer", "writer"]);
  expect(requests[0].path).toBe("/v1/chat/completions");
  expect(requests[0].headers.authorization).toBe(key ? `Bearer ${key}` : undefined);
});

test("a request whose connection is closed under it is sent once more, and only once", async () => {
  let closings = 1;
  const { url, requests } = await loopbackServer((_, response) => {
    if (closings-- > 0) return void response.socket.destroy();
    return { choices: [{ index: 0, finish_reason: "stop", message: { role: "assistant", content: "Yes" } }] };
  });
  vi.stubEnv("OPENAI_BASE_URL", `${url}/v1`);
  const ask = () => generateText({ model: loadGenerator().model, prompt: "Yes?", maxRetries: 0 });
  expect((await ask()).text).toBe("Yes");
  closings = 5;
  await expect(ask()).rejects.toThrow("Cannot connect");
  expect(requests).toHaveLength(4);
});

test("the judge is the generator unless another is named, and another server never gets the generator's key", async () => {
  const other = await loopbackServer(() => ({}));
  vi.stubEnv("OPENAI_BASE_URL", "").stubEnv("OPENAI_API_KEY", "sk-generator").stubEnv("FINEPRINT_CHAT_MODEL", "writer");
  expect(loadJudgingModel()).toMatchObject({ name: "writer", address: "https://api.openai.com/v1" });
  vi.stubEnv("FINEPRINT_JUDGE_MODEL", "checker").stubEnv("FINEPRINT_JUDGE_URL", `${other.url}/v1/`);
  const { model, ...named } = loadJudgingModel();
  expect(named).toEqual({ name: "checker", address: `${other.url}/v1` });
  await generateText({ model, prompt: "Yes?" }).catch(() => {});
  expect(other.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
});

test.each(["openai", "ollama", "azure-compatible", "anthropic-compatible", "gemini-compatible", "mistral", "vllm"])(
  "OPENAI_BASE_URL may name %s",
  async (name) => {
    const { environment } = await scriptedProvider(name, () => JSON.stringify(ANSWER));
    for (const [setting, value] of Object.entries(environment)) vi.stubEnv(setting, value);
    expect((await askObject(loadGenerator())).output).toEqual(ANSWER);
    expect((await askObject(loadJudgingModel())).output).toEqual(ANSWER);
  },
);
