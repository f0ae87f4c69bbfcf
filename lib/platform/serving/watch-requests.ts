import { subscribe, unsubscribe } from "node:diagnostics_channel";
import type { IncomingMessage, Server, ServerResponse } from "node:http";
import { type SpanContext, SpanKind, SpanStatusCode } from "@opentelemetry/api";
import { log } from "@/lib/base/log";
import { type WorkContext, workContext } from "@/lib/base/work-context";
import { beginSpan, telemetry } from "@/lib/platform/telemetry/in-stage";
import { inFlight, keepUntilSettled } from "./in-flight";

type Started = { request: IncomingMessage; response: ServerResponse; server: Server };

/**
 * Gives each request an id, a trace span and a log line before Next sees it, so that pages and server actions get them
 * too.
 */
export function watchRequests(): () => void {
  const onStart = (message: unknown): void => watch(message as Started);
  subscribe("http.server.request.start", onStart);
  return () => unsubscribe("http.server.request.start", onStart);
}

function watch({ request, response, server }: Started): void {
  const start = performance.now();
  const requestId = /^[\w.:-]{8,128}$/.exec(String(request.headers["x-request-id"] ?? ""))?.[0] ?? crypto.randomUUID();
  response.setHeader("x-request-id", requestId);

  // Enter the context before making any promise. On a keep-alive connection the previous request's context is still
  // current, and a promise refers to the context that it was made in. Each request would keep all earlier ones in memory.
  const context: WorkContext = { ids: { requestId }, began: start, span: telemetry.current && callersSpan(request) };
  workContext.enterWith(context);
  const closed = new Promise<void>((resolve) => response.once("close", resolve));
  context.closed = closed;
  inFlight.servers.add(server);
  keepUntilSettled(inFlight.requests, closed);

  const span = beginSpan(request.method ?? "HTTP", SpanKind.SERVER);
  context.span = span?.spanContext();

  void closed.then(() => {
    const { method } = request;
    const [route, status, milliseconds] = [routeOf(request), response.statusCode, performance.now() - start];
    const attributes = { "http.request.method": method, "http.route": route, "http.response.status_code": status };
    if (route) span?.updateName(`${method} ${route}`);
    if (status >= 500) span?.setStatus({ code: SpanStatusCode.ERROR });
    span?.setAttributes(attributes).end();
    if (!context.isStream) telemetry.current?.requests.record(milliseconds / 1000, attributes);
    const ending = response.writableFinished ? "A request was served" : "A request was broken off";
    log.info({ method, route, status, ms: Math.round(milliseconds) }, ending);
  });
}

/** The route's pattern, which is safe to log. The URL itself may hold a customer id, a search or a token. */
function routeOf(request: IncomingMessage): string | undefined {
  const noted: { match?: { definition?: { pathname?: string } } } | undefined = Reflect.get(
    request,
    Symbol.for("NextInternalRequestMeta"),
  );
  return noted?.match?.definition?.pathname;
}

function callersSpan({ headers }: IncomingMessage): SpanContext | undefined {
  const [, traceId, spanId, flags] =
    /^00-([\da-f]{32})-([\da-f]{16})-([\da-f]{2})$/.exec(`${headers.traceparent}`) ?? [];
  if (!traceId || !spanId || !flags) return undefined;
  return { traceId, spanId, traceFlags: Number.parseInt(flags, 16), isRemote: true };
}
