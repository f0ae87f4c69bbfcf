import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { TRIAL_CLAIMS } from "@/lib/answers/judge/trial-claims";

export type Source = { id: number; document: string; place: string; text: string };

export type Asked = {
  /** A follow-up is rewritten to stand alone before it is answered. */
  task: "rewrite" | "answer";
  question: string;
  sources: Source[];
  /** The marker of the first source whose text matches, such as "[2]". It throws when none does. */
  cite(words: RegExp): string;
  /** All the messages' text. */
  prompt: string;
};

type Reply =
  | string
  | {
      /** A list gives the tokens. A string is cut every few characters. */
      text?: string | string[];
      /** After the text: a finish reason, or the connection is cut ("die") or left open ("hang"). */
      ending?: "stop" | "length" | "content_filter" | "die" | "hang";
      refusal?: string;
      /** An HTTP error instead of a reply. */
      status?: number;
      error?: { message: string; code?: string };
      headers?: Record<string, string>;
      /** Between tokens. */
      pauseMs?: number | (() => number);
    };

/** A call to the judge. Without a sentence, it asks whether the clauses answer the question. */
type Judged = { question: string; clauses: string; sentence?: string; prompt: string };

/** True and false are replied as "Yes" and "No". */
export type JudgeScript = (judged: Judged) => boolean | Reply | Promise<boolean | Reply>;

/** Gets the trial's claims right, and follows `script` on everything else. */
export function passingTrial(script: JudgeScript = () => true): JudgeScript {
  return (judged) => TRIAL_CLAIMS.find(({ sentence }) => sentence === judged.sentence)?.supported ?? script(judged);
}

export type Script = (asked: Asked) => Reply | Promise<Reply>;

/** What a model writes when its sources do not answer. */
export { SILENT } from "@/lib/answers/written/make-prompt";

/** A server on loopback that speaks OpenAI's /chat/completions. Give its `url` as OPENAI_BASE_URL. */
export async function scriptedGenerator(script: Script, judge: JudgeScript = passingTrial(), port = 0) {
  const requests: Asked[] = [];
  const judged: Judged[] = [];
  const bodies: object[] = [];
  const server = createServer(async (request, response) => {
    try {
      const body = (await json(request)) as { messages: { content: string }[]; stream?: boolean };
      bodies.push(body);
      const asked = readRequest(body.messages);
      const isJudged = "clauses" in asked;
      if (isJudged) judged.push(asked);
      else requests.push(asked);
      const scripted = await (isJudged ? judge(asked) : script(asked));
      const reply = typeof scripted === "boolean" ? (scripted ? "Yes" : "No.") : scripted;
      await send(response, typeof reply === "string" ? { text: reply } : reply, body.stream === true);
    } catch (error) {
      console.error("The generator's script failed:", error);
      response.writeHead(500).end();
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    judged,
    bodies,
    close: () => server.close().closeAllConnections(),
  };
}

function readRequest(messages: { content: string }[]): Asked | Judged {
  const prompt = messages.map(({ content }) => content).join("\n");
  const fenced = (tag: string) =>
    (new RegExp(`<${tag}>\\n([^]*)\\n</${tag}>`).exec(prompt)?.[1]?.split("\n") ?? []).map((line) => JSON.parse(line));
  const [{ question }] = fenced("question");
  const clauses = fenced("clauses").join("\n");
  if (clauses) return { question, clauses, sentence: fenced("sentence")[0], prompt };
  const sources: Source[] = fenced("sources");
  const cite = (words: RegExp) => {
    const source = sources.find(({ text }) => words.test(text));
    if (!source) throw new Error(`No source matches ${words}.`);
    return `[${source.id}]`;
  };
  return {
    task: sources.length ? "answer" : "rewrite",
    question,
    sources,
    cite,
    prompt,
  };
}

async function send(response: ServerResponse, reply: Exclude<Reply, string>, streams: boolean) {
  const { text = "", ending = "stop", refusal, status, error, headers, pauseMs = 0 } = reply;
  const tokens = typeof text === "string" ? (text.match(/.{1,5}/gsu) ?? []) : text;
  const usage = { prompt_tokens: 100, completion_tokens: tokens.length, total_tokens: 100 + tokens.length };
  const envelope = { id: "scripted", created: 0, model: "scripted" };
  const sendJson = (code: number, body: object) =>
    response.writeHead(code, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
  const event = (body: object) =>
    new Promise((sent) => response.write(`data: ${JSON.stringify({ ...envelope, ...body })}\n\n`, sent));

  if (status) return sendJson(status, { error: { message: "A scripted failure.", type: "server_error", ...error } });
  if (streams) {
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const delta of refusal ? [{ refusal }] : tokens.map((content) => ({ content }))) {
      await event({ choices: [{ index: 0, delta }] });
      const pause = typeof pauseMs === "number" ? pauseMs : pauseMs();
      if (pause) await new Promise((resume) => setTimeout(resume, pause));
    }
  }
  if (ending === "hang") return;
  if (ending === "die") return response.socket?.end();
  if (!streams) {
    const message = { role: "assistant", content: refusal ? null : tokens.join(""), refusal };
    return sendJson(200, { ...envelope, usage, choices: [{ index: 0, message, finish_reason: ending }] });
  }
  await event({ usage, choices: [{ index: 0, delta: {}, finish_reason: ending }] });
  response.end("data: [DONE]\n\n");
}
