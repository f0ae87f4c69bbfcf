import { afterEach, expect, test, vi } from "vitest";
import { loadEmbedder } from "./load-embedder";
import { loopbackServer } from "./testing/loopback-server";

const vectorsFor = ({ body }) => ({
  data: JSON.parse(body).input.map((text, index) => ({ index, embedding: [text.length, 4] })),
});

async function serve(answer, setting = "FINEPRINT_EMBEDDINGS_URL") {
  const server = await loopbackServer(answer);
  vi.stubEnv("FINEPRINT_EMBEDDINGS_URL", "");
  vi.stubEnv("FINEPRINT_EMBEDDINGS_KEY", "");
  vi.stubEnv("OPENAI_API_KEY", "chat-key");
  vi.stubEnv(setting, `${server.url}/v1`);
  return server;
}

afterEach(() => vi.unstubAllEnvs());

test("embeds in batches, in order, to unit vectors", async () => {
  const { requests } = await serve(vectorsFor);
  vi.stubEnv("FINEPRINT_EMBEDDINGS_KEY", "own-key");
  const embedder = await loadEmbedder("hosted:small");
  const vectors = await embedder.embed([...Array(40).fill("abc"), "abcd"], "passage");

  expect(embedder).toMatchObject({ name: "hosted:small", dimensions: 2 });
  expect(vectors).toEqual([...Array(40).fill(Float32Array.of(0.6, 0.8)), new Float32Array(2).fill(Math.SQRT1_2)]);
  expect(requests.map(({ body }) => JSON.parse(body).input.length)).toEqual([1, 32, 9]);
  expect(requests[1]).toMatchObject({ path: "/v1/embeddings", headers: { authorization: "Bearer own-key" } });
  expect(JSON.parse(requests[1].body).model).toBe("small");
});

test.each([
  ["OPENAI_BASE_URL", true],
  ["FINEPRINT_EMBEDDINGS_URL", false],
])("the server at %s gets the generator's key: %s", async (setting, getsKey) => {
  const { requests } = await serve(vectorsFor, setting);
  await loadEmbedder("hosted:small");
  expect(requests[0].headers.authorization.includes("chat-key")).toBe(getsKey);
});

test("names a refusal without repeating the server's words, and tries again later", async () => {
  const { requests } = await serve((request, response) => {
    if (requests.length > 1) return vectorsFor(request);
    response.statusCode = 401;
    return { error: { message: "Wrong key: secret" } };
  });
  const error = await loadEmbedder("hosted:small").catch((thrown) => thrown);
  expect(error).toMatchObject({
    code: "unavailable",
    message: expect.stringContaining("refused the key"),
    cause: undefined,
  });
  expect((await loadEmbedder("hosted:small")).dimensions).toBe(2);
});

test.each([
  ["too few", [[1, 2]]],
  ["of another size", [[1], [2]]],
])("refuses vectors that are %s", async (_, vectors) => {
  const { requests } = await serve((request) =>
    requests.length === 1 ? vectorsFor(request) : { data: vectors.map((embedding) => ({ embedding })) },
  );
  await expect((await loadEmbedder("hosted:small")).embed(["a", "b"], "query")).rejects.toThrow("does not fit");
});
