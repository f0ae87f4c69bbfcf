import { once } from "node:events";
import { createServer } from "node:http";

/** A web site on loopback, with a guard that resolves every name to it and allows only help.test. */
export async function startSite() {
  const pages = new Map<string, { status?: number; headers?: Record<string, string>; body?: string | Uint8Array }>();
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    const { status = 200, headers, body } = pages.get(request.url) ?? { status: 404 };
    response.writeHead(status, headers).end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  return {
    pages,
    requests,
    port,
    url: (path: string) => `http://help.test:${port}${path}`,
    guard: { resolve: async () => ["127.0.0.1"], allowed: ["help.test"] },
    close: () => once(server.close(), "close"),
  };
}
