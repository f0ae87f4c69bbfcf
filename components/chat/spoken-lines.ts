import { badgesOf, limitsIn, type ReadTurn, readAnswer } from "./read-answer";
import type { Wording } from "./wording";

/** A turn as a screen reader is to hear it. Its sentences wait for the outcome, which says whether they are urgent. */
export function spokenLines({ answer, notices }: ReadTurn, wording: Wording): { urgent: string[]; polite: string[] } {
  const { main, also, ending, stopped, mode, asksBack } = readAnswer(answer);
  const { followUps, modes, reasons } = wording.answer;
  const opening = [
    wording.chat.stages.searching,
    ...notices.map(({ product, text }) => `${wording.chat.notice(product)}: ${text}`),
  ];
  if (!ending && !stopped) return { urgent: [], polite: opening };
  const lead = main.flatMap((run) => [...badgesOf(run, wording), ...run.map(({ text }) => text)]);
  const replies = (ending?.replies ?? []).map(({ label }) => label);
  // One line, since each urgent one may cut off the last.
  if (ending?.intent === "danger")
    return { urgent: [[...lead, wording.handoff.title].join(" ")], polite: [...opening, ...replies] };
  const areChoices = asksBack || ending?.instead;
  const polite = [
    ...opening,
    ...lead,
    ...(areChoices ? replies : []),
    ...(also.length ? [[wording.answer.also, ...limitsIn(also).map((limit) => reasons[limit])].join(", ")] : []),
    ...(mode ? [modes[mode]] : []),
    ...(replies.length && !areChoices
      ? [ending?.outcome === "answered" ? followUps : wording.answer.nearest, ...replies]
      : []),
    ...(stopped ? [wording.chat.stopped] : []),
  ];
  return { urgent: [], polite };
}
