import type { Generator } from "@/lib/answers/models";
import { type Fallback, type Notes, noteTokens, statusOf } from "@/lib/answers/record/answer-record";
import { messageOf } from "@/lib/base/errors";
import { log } from "@/lib/base/log";
import { startDeadline } from "@/lib/base/start-deadline";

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
  { instructions, prompt }: { instructions: string; prompt: string },
  notes: Notes,
): AsyncGenerator<string> {
  const deadline = startDeadline(generator.timeoutMs);
  let fallback: Fallback = "failed";
  let err: unknown;
  let length = 0;
  notes.record.models.generator = generator.name;
  try {
    // `streamText` would keep every token, and takes four times the processor time for each.
    const { stream } = await generator.model.doStream({
      prompt: [
        { role: "system", content: instructions },
        { role: "user", content: [{ type: "text", text: prompt }] },
      ],
      maxOutputTokens: MAX_TOKENS,
      abortSignal: deadline.signal,
    });
    for await (const part of stream) {
      if (part.type === "error") throw part.error;
      if (part.type === "text-delta") {
        length += part.delta.length;
        if (length > MAX_CHARACTERS) {
          fallback = "cut-off";
          break;
        }
        yield part.delta;
      } else if (part.type === "finish") {
        noteTokens(notes, { inputTokens: part.usage.inputTokens.total, outputTokens: part.usage.outputTokens.total });
        if (part.finishReason.unified === "stop") return;
        fallback = part.finishReason.unified === "content-filter" ? "refused" : "cut-off";
      }
    }
  } catch (error) {
    err = error;
    fallback = deadline.hasPassed() ? "timed-out" : fallbackFor(error);
  } finally {
    deadline.end();
  }
  log.warn({ model: generator.name, fallback, err }, "The generator gave no whole answer");
  throw new GeneratorFailure(fallback);
}

function fallbackFor(error: unknown): Fallback {
  const status = statusOf(error);
  if (status === 429) return "rate-limited";
  const isTooLong = status === 413 || (status === 400 && /context (?:length|size|window)/i.test(messageOf(error)));
  return isTooLong ? "too-long" : "failed";
}
