import { setTimeout as sleep } from "node:timers/promises";
import { findChild } from "@/bench/measure/list-family";
import { percentile } from "@/bench/measure/timing";
import { chat, openSession, type Part, readAnswer } from "@/bench/running/workspace-client";
import { messageOf } from "@/lib/base/errors";
import type { Rig } from "./start-rig";

/** Answers are slow, so that few new questions are needed to replace finished ones and the CPU is not saturated. */
const ANSWER_SECONDS = { least: 100, most: 240 };
/** The share of extra callers. They keep the stream count up while other callers are between two answers. */
const SPARE = 0.05;
const OPENING_AT_ONCE = 4;
const SAMPLE_MS = 1000;

export type Held = {
  fewestOpen: number;
  answers: number;
  errors: string[];
  /** The web process's median memory in each fifth of the run. */
  megabytes: number[];
};

/** Keeps at least `streams` answers in progress for `seconds`, by starting a new one whenever one ends. */
export async function holdStreams(rig: Rig, streams: number, seconds: number): Promise<Held> {
  const { workspace, questions } = rig;
  const errors: string[] = [];
  let [open, asked, answers, isOver] = [0, 0, 0, false];
  const { least, most } = ANSWER_SECONDS;
  const spreadFrom = (shortest: number) => (): number => shortest + ((asked * 37) % (most - shortest));
  // The first answers end at any time, so that the load is steady from the start. If none ended for the first minutes,
  // the process would make no garbage then, and the heap's usual room for garbage would later look like a leak.
  rig.setAnswerSeconds(spreadFrom(0));

  async function* counted(parts: AsyncIterable<Part>, onWriting: () => void): AsyncGenerator<Part> {
    let isOpen = false;
    try {
      for await (const part of parts) {
        if (!isOpen) open++;
        isOpen = true;
        if (part.data?.stage === "writing") onWriting();
        yield part;
      }
    } finally {
      if (isOpen) open--;
    }
  }
  async function keepAsking(onWriting: () => void): Promise<void> {
    while (!isOver) {
      try {
        const parts = chat(workspace.base, await openSession(workspace), questions[asked++ % questions.length] ?? "");
        const { mode } = await readAnswer(counted(parts, onWriting));
        if (mode === "written") answers++;
        else errors.push("An answer was quoted, though the generator was writing.");
      } catch (error) {
        errors.push(messageOf(error));
        await sleep(SAMPLE_MS);
      }
      onWriting();
    }
  }

  const callers: Promise<void>[] = [];
  const addCallers = async (): Promise<void> => {
    while (callers.length < streams * (1 + SPARE)) await new Promise<void>((added) => callers.push(keepAsking(added)));
  };
  await Promise.all(Array.from({ length: OPENING_AT_ONCE }, addCallers));
  rig.setAnswerSeconds(spreadFrom(least));

  const samples: { open: number; megabytes: number }[] = [];
  for (const end = Date.now() + seconds * 1000; Date.now() < end; await sleep(SAMPLE_MS))
    samples.push({ open, megabytes: ((await findChild(rig.launcher.pid(), "web"))?.kilobytes ?? 0) / 1024 });
  isOver = true;
  rig.setAnswerSeconds(null);
  await Promise.all(callers);

  const fifth = (at: number): typeof samples =>
    samples.slice((samples.length * at) / 5, (samples.length * (at + 1)) / 5);
  return {
    fewestOpen: Math.min(...samples.map((sample) => sample.open)),
    answers,
    errors,
    megabytes: [0, 1, 2, 3, 4].map((at) =>
      Math.round(
        percentile(
          fifth(at).map((sample) => sample.megabytes),
          50,
        ),
      ),
    ),
  };
}
