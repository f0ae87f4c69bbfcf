import { parentPort, workerData } from "node:worker_threads";
import type { ModelInput } from "./open-encoder";
import { openRunner } from "./open-runner";

/** Null says that the model is loaded. After that each input gets one reply, in order. */
export type ThreadReply = null | Float32Array | Error;

const reply = (message: ThreadReply): void => parentPort?.postMessage(message);

openRunner(workerData.options).then((run) => {
  let previous = Promise.resolve();
  parentPort?.on("message", (input: ModelInput) => {
    previous = previous.then(() => run(input)).then(reply, reply);
  });
  reply(null);
});
