import { AppError } from "@/lib/base/errors";
import type { Format, Parsed, ParseOptions } from "./block";
import { keepWarm, lendProcess } from "./isolation/lend-process";
import { OUT_OF_MEMORY, type ParseReply, type ParseRequest } from "./isolation/messages";

/** A process that has grown past this is ended, because native libraries seldom give memory back. */
const WARM_MEGABYTES = 300;

type IsolatedOptions = ParseOptions & { seconds: number; megabytes: number; signal?: AbortSignal };

/** `parseFile` in a child process, so that no file can hang, exhaust or crash the caller. */
export async function parseIsolated(
  bytes: Uint8Array,
  fileName: string,
  { ocr, onProgress, seconds, megabytes, signal }: IsolatedOptions,
): Promise<Parsed & { format: Format }> {
  signal?.throwIfAborted();
  const parser = lendProcess(megabytes);
  const { child } = parser;

  return new Promise((resolve, reject) => {
    const deadline = setTimeout(() => fail(overCap(`took longer than ${seconds} seconds`)), seconds * 1000);

    function release(reusable: boolean): void {
      clearTimeout(deadline);
      signal?.removeEventListener("abort", onAbort);
      child.off("message", onReply).off("close", onDeath).off("error", onError);
      if (reusable) keepWarm(parser);
      else child.kill("SIGKILL");
    }

    function fail(error: unknown): void {
      release(false);
      reject(error);
    }

    function onAbort(): void {
      fail(signal?.reason);
    }

    function onError(cause: Error): void {
      fail(new AppError("internal", "The process that reads files could not be started.", { cause }));
    }

    function onDeath(code: number | null, signalName: string | null): void {
      const cause = new Error(`The parser process ended with ${signalName ?? code}. ${parser.lastWords}`);
      if (parser.lastWords.includes(OUT_OF_MEMORY)) fail(overCap(`needed more than ${megabytes} MB of memory`));
      // Ctrl-C that came before the child could ignore it. That is no fault of the file.
      else if (["SIGINT", "SIGTERM", "SIGHUP"].includes(signalName ?? "")) onError(cause);
      else
        fail(
          new AppError("unreadable_file", "The reader crashed on this file. Try again, or upload a fresh copy.", {
            cause,
          }),
        );
    }

    function onReply(reply: ParseReply): void {
      if ("progress" in reply) {
        try {
          onProgress?.(reply.progress);
        } catch (error) {
          fail(error);
        }
        return;
      }
      release(reply.megabytes < Math.min(WARM_MEGABYTES, megabytes * 0.75));
      if ("parsed" in reply) resolve(reply.parsed);
      else reject(new AppError(reply.error.code, reply.error.message, { cause: reply.error.detail }));
    }

    signal?.addEventListener("abort", onAbort);
    child.on("message", onReply).on("close", onDeath).on("error", onError);
    // A failed send means that the child has died, which `onDeath` explains better.
    child.send({ bytes, fileName, ocr } satisfies ParseRequest, () => undefined);
  });
}

function overCap(what: string): AppError {
  return new AppError("too_large", `Reading the file ${what}, which is the limit. Split it into smaller files.`);
}
