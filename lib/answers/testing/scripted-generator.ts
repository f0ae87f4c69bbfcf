import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import { json } from "node:stream/consumers";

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

export type Reply =
  | string
  | {
      /** A list gives the tokens. A string is cut every few characters. */
      text?: string | string[];
      /** After the text: a finish reason, or the connection is cut ("die") or left open ("hang"). */
      ending?: "stop" | "length" | "content_filter" | "die" | "hang";
      refusal?: string;
      /** An HTTP error instead of a reply. */
      status?: number;
      /** Between tokens. */
      pauseMs?: number;
    };

export type Script = (asked: Asked) => Reply | Promise<Reply>;

/** What a model writes when its sources do not answer. */
export { SILENT } from "@/lib/answers/written/make-prompt";

/** A server on loopback that speaks OpenAI's /chat/completions. Give its `url` as OPENAI_BASE_URL. */
export async function scriptedGenerator(script: Script) {
  const requests: Asked[] = [];
  const server = createServer(async (request, response) => {
    try {
      const body = await json(request);
      const asked = readRequest(body.messages);
      requests.push(asked);
      const reply = await script(asked);
      await send(response, typeof reply === "string" ? { text: reply } : reply, body.stream === true);
    } catch (error) {
      console.error("The generator's script failed:", error);
      response.writeHead(500).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    requests,
    close: () => server.close().closeAllConnections(),
  };
}

function readRequest(messages: { content: string }[]): Asked {
  const prompt = messages.map(({ content }) => content).join("\n");
  const fenced = (tag: string) =>
    (new RegExp(`<${tag}>\\n([^]*)\\n</${tag}>`).exec(prompt)?.[1]?.split("\n") ?? []).map((line) => JSON.parse(line));
  const sources: Source[] = fenced("sources");
  const cite = (words: RegExp) => {
    const source = sources.find(({ text }) => words.test(text));
    if (!source) throw new Error(`No source matches ${words}.`);
    return `[${source.id}]`;
  };
  return {
    task: sources.length ? "answer" : "rewrite",
    question: fenced("question")[0].question,
    sources,
    cite,
    prompt,
  };
}

async function send(response: ServerResponse, reply: Exclude<Reply, string>, streams: boolean) {
  const { text = "", ending = "stop", refusal, status, pauseMs = 0 } = reply;
  const tokens = typeof text === "string" ? (text.match(/.{1,5}/gsu) ?? []) : text;
  const usage = { prompt_tokens: 100, completion_tokens: tokens.length, total_tokens: 100 + tokens.length };
  const envelope = { id: "scripted", created: 0, model: "scripted" };
  const sendJson = (code: number, body: object) =>
    response.writeHead(code, { "content-type": "application/json" }).end(JSON.stringify(body));
  const event = (body: object) =>
    new Promise((sent) => response.write(`data: ${JSON.stringify({ ...envelope, ...body })}\n\n`, sent));

  if (status) return sendJson(status, { error: { message: "A scripted failure.", type: "server_error" } });
  if (streams) {
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const delta of refusal ? [{ refusal }] : tokens.map((content) => ({ content }))) {
      await event({ choices: [{ index: 0, delta }] });
      if (pauseMs) await new Promise((resume) => setTimeout(resume, pauseMs));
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
