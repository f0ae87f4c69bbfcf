import { streamText } from "ai";
import { type Fallback, type Notes, noteTokens, statusOf } from "@/lib/answers/answer-record";
import type { Generator } from "@/lib/answers/models";
import { messageOf } from "@/lib/base/errors";
import { log } from "@/lib/base/log";

const MAX_TOKENS = 700;
/** For a server that ignores the limit on tokens. */
const MAX_CHARACTERS = 6000;

export class GeneratorFailure extends Error {
  readonly fallback: Fallback;

  constructor(fallback: Fallback) {
    super(`The generator gave no whole answer: ${fallback}.`);
    this.fallback = fallback;
  }
}

/** The generator's text as it comes. Throws a GeneratorFailure unless the generator says that it has finished. */
export async function* streamTokens(
  generator: Generator,
  request: { instructions: string; prompt: string },
  notes: Notes,
): AsyncGenerator<string> {
  const deadline = AbortSignal.timeout(generator.timeoutMs);
  const leaving = new AbortController();
  let fallback: Fallback = "failed";
  let status: number | undefined;
  let length = 0;
  notes.record.models.generator = generator.name;
  try {
    const { stream } = streamText({
      model: generator.model,
      ...request,
      maxOutputTokens: MAX_TOKENS,
      // A customer is waiting, and a quoted answer is at hand.
      maxRetries: 0,
      abortSignal: AbortSignal.any([deadline, leaving.signal]),
      // The default prints the error, prompt and all. It is read from the stream below.
      onError: () => {},
    });
    for await (const part of stream) {
      if (part.type === "error") throw part.error;
      if (part.type === "text-delta") {
        length += part.text.length;
        if (length > MAX_CHARACTERS) break;
        yield part.text;
      } else if (part.type === "finish") {
        noteTokens(notes, part.totalUsage);
        if (part.finishReason === "stop") return;
        fallback = part.finishReason === "content-filter" ? "refused" : "cut-off";
      }
    }
  } catch (error) {
    status = statusOf(error);
    if (status === 429) fallback = "rate-limited";
    else if (status === 413 || (status === 400 && /context (?:length|size|window)/i.test(messageOf(error))))
      fallback = "too-long";
  } finally {
    leaving.abort();
  }
  if (deadline.aborted) fallback = "timed-out";
  log.warn({ model: generator.name, fallback, status }, "The generator gave no whole answer, so the answer is quoted");
  throw new GeneratorFailure(fallback);
}
