import { badgesOf, type ReadTurn, readAnswer } from "./read-answer";
import type { Wording } from "./wording";

/** A turn as a screen reader is to hear it. */
export function spokenLines({ answer, notices }: ReadTurn, wording: Wording): string[] {
  const { main, also, ending, stopped, sentences } = readAnswer(answer);
  const isCited = sentences.some(({ citations }) => citations.length > 0);
  const say = (runs: typeof main): string[] =>
    runs.flatMap((run) => [...badgesOf(run, wording), ...run.map(({ text }) => text)]);
  return [
    wording.chat.stages.searching,
    ...notices.map(({ product, text }) => `${wording.chat.notice(product)}: ${text}`),
    ...say(main),
    ...(also.length ? [wording.answer.also, ...say(also)] : []),
    ...(ending?.replies ?? []).map(({ label }) => label),
    ...(ending && isCited ? [wording.answer.modes[ending.mode]] : []),
    ...(stopped ? [wording.chat.stopped] : []),
  ];
}
