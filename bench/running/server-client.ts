import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { timed } from "@/bench/measure/timing";
import { AppError } from "@/lib/base/errors";
import { uploadForm } from "@/lib/documents/upload-form";

export class Refused extends AppError {
  readonly status: number;
  /** In seconds, and 0 when the response named none. */
  readonly retryAfter: number;

  constructor({ url, status, headers }: Response, body: string) {
    super("internal", `${url} answered ${status}: ${body}`);
    this.status = status;
    this.retryAfter = Number(headers.get("retry-after"));
  }
}

export async function call(url: string, token: string, body?: object, init: RequestInit = {}): Promise<Response> {
  const isJson = body && !(body instanceof FormData);
  const response = await fetch(url, {
    method: body ? "POST" : "GET",
    ...init,
    headers: {
      ...init.headers,
      ...(token && { authorization: `Bearer ${token}` }),
      ...(isJson && { "content-type": "application/json" }),
    },
    body: body instanceof FormData ? body : JSON.stringify(body),
  });
  if (!response.ok) throw new Refused(response, await response.text());
  return response;
}

async function fieldOf(name: string, response: Promise<Response>): Promise<string> {
  return z.string().parse((await (await response).json())[name]);
}

export async function waitForModels(base: string): Promise<void> {
  while ((await (await call(`${base}/api/health`, "")).json()).pending > 0) await sleep(1000);
}

/** The milliseconds of each check that the judge decided. One that a rule stops takes next to none. */
export async function timeChecks(base: string, operatorToken: string, claims: object[]): Promise<number[]> {
  const key = await fieldOf("apiKey", call(`${base}/api/v1/workspaces`, operatorToken, { name: "Checks" }));
  const times: number[] = [];
  for (const claim of claims) {
    const [{ score }, milliseconds] = await timed(async () => (await call(`${base}/api/v1/checks`, key, claim)).json());
    if (score > 0) times.push(milliseconds);
  }
  return times;
}

/** Uploads a file into a new workspace. Returns a function that tells whether it is still being ingested. */
export async function startUpload(
  base: string,
  operatorToken: string,
  pdf: Uint8Array,
): Promise<() => Promise<boolean>> {
  const key = await fieldOf("apiKey", call(`${base}/api/v1/workspaces`, operatorToken, { name: "Upload" }));
  const id = await fieldOf("id", call(`${base}/api/v1/documents`, key, uploadForm("generated.pdf", pdf)));
  return async () => {
    const status = await fieldOf("status", call(`${base}/api/v1/documents/${id}`, key));
    if (status === "failed") throw new AppError("internal", "The generated PDF could not be ingested.");
    return status !== "ready";
  };
}
