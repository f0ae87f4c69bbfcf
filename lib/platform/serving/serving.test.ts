import { once } from "node:events";
import { Agent, createServer, get as httpGet } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { respond } from "@/app/api/route-helpers/respond";
import { log } from "@/lib/base/log";
import { workContext } from "@/lib/base/work-context";
import { inStage, telemetry } from "@/lib/platform/telemetry/in-stage";
import { startTelemetry } from "@/lib/platform/telemetry/start-telemetry";
import { startCollector } from "@/lib/platform/telemetry/testing/start-collector";
import { admitFile, admitQuestion, holdQuestionSlot, releaseQuestionSlot, throttleUpload } from "./admit";
import { shutDownGracefully } from "./graceful-shutdown";
import { guardConsole } from "./guard-console";
import { guardRequests } from "./guard-requests";
import { inFlight } from "./in-flight";
import { watchRequests } from "./watch-requests";

const MARKER = "Plantedword";

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
  inFlight.isStopping = false;
});

/** A real server whose every request runs `work` as a route would. */
async function serve(work) {
  const [stopWatching, stopGuarding] = [watchRequests(), guardRequests()];
  const server = createServer(async (request, response) => {
    const reply = await respond(() => work(request.url.slice(1)));
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const base = `http://127.0.0.1:${server.address().port}`;
  onTestFinished(() => {
    stopWatching();
    stopGuarding();
    inFlight.servers.clear();
    server.close().closeAllConnections();
  });
  return (path, headers) => fetch(`${base}/${path}`, { headers });
}

function gate() {
  const made = { waiting: 0 };
  const opened = new Promise((open) => Object.assign(made, { open }));
  made.pass = () => {
    made.waiting++;
    return opened;
  };
  made.holds = (count) => vi.waitFor(() => expect(made.waiting).toBe(count));
  return made;
}

function readLog() {
  const lines = [];
  vi.spyOn(process.stderr, "write").mockImplementation((line) => lines.push(JSON.parse(line)));
  log.level = "info";
  onTestFinished(() => {
    log.level = "silent";
  });
  return lines;
}

test("a keep-alive connection does not keep its earlier requests in memory", async () => {
  onTestFinished(watchRequests());
  const contexts = [];
  const server = createServer((_request, response) => {
    contexts.push(new WeakRef(workContext.getStore()));
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    inFlight.servers.clear();
    server.close().closeAllConnections();
  });
  const asked = {
    host: "127.0.0.1",
    port: server.address().port,
    agent: new Agent({ keepAlive: true, maxSockets: 1 }),
  };
  while (contexts.length < 20) await text((await once(httpGet(asked), "response"))[0]);

  setFlagsFromString("--expose-gc");
  await sleep(0);
  runInNewContext("gc")();
  // The server's timers and the connection itself may each refer to one request.
  expect(contexts.filter((context) => context.deref()).length).toBeLessThanOrEqual(3);
});

test("a request's id is the caller's or a new one, and is in the response, the message and the log", async () => {
  const get = await serve(async (path) => JSON.parse(path));
  const lines = readLog();
  const failed = await get(MARKER, { "x-request-id": "callers-own-id", authorization: MARKER });
  expect([failed.status, failed.headers.get("x-request-id")]).toEqual([500, "callers-own-id"]);
  expect((await failed.json()).error.message).toContain("callers-own-id");
  const given = (await get("1", { "x-request-id": `${MARKER} <b>` })).headers.get("x-request-id");
  expect(given).toMatch(/^[\da-f-]{36}$/);
  await vi.waitFor(() => expect(lines).toHaveLength(3));
  expect(lines).toMatchObject([
    { requestId: "callers-own-id", err: { type: "SyntaxError" } },
    { requestId: "callers-own-id", status: 500 },
    { requestId: given, status: 200 },
  ]);
  expect(JSON.stringify(lines)).not.toContain(MARKER);
});

test("what a library prints, and an error logged without words, keep no value", () => {
  const lines = readLog();
  for (const level of ["error", "warn"]) vi.spyOn(console, level);
  guardConsole();
  console.error("\u001b[31m⨯\u001b[39m", Object.assign(new Error(MARKER), { params: [MARKER], digest: "123" }));
  console.warn(` ⚠ Failed to read "${MARKER}"`, { body: MARKER });
  log.error(new Error(MARKER));
  expect(lines).toMatchObject([{ err: { digest: "123" } }, { msg: "Failed to read" }, { msg: "Something failed" }]);
  expect(JSON.stringify(lines)).not.toContain(MARKER);
});

test("a workspace past its share gets 429, all get 503 when the line is full, and it empties again", async () => {
  vi.stubEnv("FINEPRINT_MAX_QUESTIONS", "4");
  const held = gate();
  const get = await serve((workspaceId) =>
    admitQuestion({ workspaceId }, () => admitQuestion({ workspaceId }, held.pass)),
  );
  const admitted = ["a", "a", "a"].map((path) => get(path));
  await held.holds(3);
  const overShare = await get("a");
  admitted.push(get("b"));
  await held.holds(4);
  const overAll = await get("c");
  expect([overShare.status, overAll.status, held.waiting]).toEqual([429, 503, 4]);
  for (const { headers } of [overShare, overAll]) expect(Number(headers.get("retry-after"))).toBeGreaterThan(0);
  held.open();
  expect((await Promise.all([...admitted])).map(({ status }) => status)).toEqual([204, 204, 204, 204]);
  expect(inFlight.questionSlots.size).toBe(0);
});

test("an answer keeps its place after its response has gone, but not while it waits for the generator", async () => {
  vi.stubEnv("FINEPRINT_MAX_QUESTIONS", "1");
  const [searching, writing] = [gate(), gate()];
  const answer = () => searching.pass().then(releaseQuestionSlot).then(writing.pass);
  const get = await serve((workspaceId) => admitQuestion({ workspaceId }, async () => void holdQuestionSlot(answer)));
  expect([(await get("a")).status, (await get("a")).status]).toEqual([204, 503]);
  searching.open();
  await writing.holds(1);
  expect((await get("a")).status).toBe(204);
  writing.open();
});

test("too many open requests or uploaded bytes are refused until some have ended", async () => {
  vi.stubEnv("FINEPRINT_MAX_REQUESTS", "3");
  const held = gate();
  const get = await serve(async (megabytes) => held.pass(admitFile("receiving", Number(megabytes) * 2 ** 20)));
  const admitted = [get("100"), get("100")];
  await held.holds(2);
  expect((await get("100")).status).toBe(503);
  admitted.push(get("1"));
  await held.holds(3);
  expect((await get("1")).status).toBe(503);
  held.open();
  await Promise.all(admitted);
  expect((await get("100")).status).toBe(204);
});

test("a workspace's uploads pause between them only while a question is being worked on", async () => {
  const passed = [];
  const upload = (workspaceId) => throttleUpload({ workspaceId }).then(() => passed.push(workspaceId));
  const upToNextTimer = () => new Promise(setImmediate);
  for (const workspaceId of ["a", "a", "a"]) void upload(workspaceId);
  await upToNextTimer();
  expect(passed.splice(0)).toEqual(["a", "a", "a"]);

  const held = gate();
  const get = await serve((workspaceId) => admitQuestion({ workspaceId }, held.pass));
  const asked = get("c");
  await held.holds(1);
  const uploads = ["a", "a", "a", "b"].map(upload);
  await upToNextTimer();
  expect(passed).toEqual(["a", "b"]);
  held.open();
  await Promise.all([asked, ...uploads]);
  expect(passed).toEqual(["a", "b", "a", "a"]);
  await vi.waitFor(() => expect(inFlight.uploadTurns.size).toBe(0));
});

test("stopping waits for open requests, then closes the port, and waits for answers that nobody reads", async () => {
  const [reading, saving] = [gate(), gate()];
  const get = await serve((workspaceId) =>
    admitQuestion({ workspaceId }, () => {
      void holdQuestionSlot(saving.pass);
      return reading.pass();
    }),
  );
  const open = get("a");
  await reading.holds(1);
  const finished = vi.fn();
  const finishing = shutDownGracefully().then(finished);
  expect(inFlight.isStopping).toBe(true);
  reading.open("whole");
  expect(await (await open).json()).toBe("whole");
  await vi.waitFor(() => expect(get("a")).rejects.toThrow());
  expect(finished).not.toHaveBeenCalled();
  saving.open();
  await finishing;
});

test("stages are exported under the caller's trace, with their times and without an error's words", async () => {
  await startTelemetry("test");
  expect(telemetry.current).toBeUndefined();
  const collector = await startCollector();
  onTestFinished(collector.close);
  vi.stubEnv("OTEL_EXPORTER_OTLP_ENDPOINT", collector.url);
  vi.stubEnv("OTEL_SERVICE_NAME", "named-outside");
  const stop = await startTelemetry("test");
  const get = await serve((path) => inStage("outer", () => inStage("inner", async () => JSON.parse(path))));
  const [traceId, callersId] = ["1".repeat(32), "2".repeat(16)];
  await get(MARKER, { traceparent: `00-${traceId}-${callersId}-01` });
  await vi.waitFor(() => expect(inFlight.requests.size).toBe(0));
  await stop();

  const [inner, outer, request] = collector.spans();
  expect([inner, outer, request]).toMatchObject([
    { name: "inner", traceId, parentSpanId: outer.spanId },
    { name: "outer", traceId, parentSpanId: request.spanId },
    { name: "GET", traceId, parentSpanId: callersId },
  ]);
  for (const wanted of ["fineprint.stage.duration", "http.server.request.duration", "SyntaxError", "named-outside"])
    expect(collector.received()).toContain(wanted);
  expect(collector.received()).not.toContain(MARKER);
});

test("a shutdown answers a connection that was made before the port closed, but had sent nothing yet", async () => {
  const events = [];
  const get = await serve(async () => {
    events.push("served");
    return {};
  });
  const url = new URL((await get("first")).url);
  const socket = connect(Number(url.port), url.hostname);
  await once(socket, "connect");
  const stopping = shutDownGracefully().then(() => events.push("stopped"));
  await sleep(20);
  socket.write("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n");
  expect(await text(socket)).toMatch(/^HTTP\/1.1 200/);
  await stopping;
  expect(events).toEqual(["served", "served", "stopped"]);
});
