import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished, vi } from "vitest";

type Seen = { method: string; path: string; headers: IncomingHttpHeaders; body: string };

/** A scripted server for the length of one test. What `answer` returns is sent as JSON, unless it is undefined. */
export async function loopbackServer(answer: (request: Seen, response: ServerResponse) => unknown) {
  const requests: Seen[] = [];
  const server = createServer(async (request, response) => {
    const { method = "", url: path = "", headers } = request;
    const seen = { method, path, headers, body: await text(request) };
    requests.push(seen);
    const reply = await answer(seen, response);
    if (reply !== undefined) response.setHeader("content-type", "application/json").end(JSON.stringify(reply));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  vi.stubEnv("no_proxy", "127.0.0.1");
  return { url: `http://127.0.0.1:${server.address().port}`, requests, close };
}
