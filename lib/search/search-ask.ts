import { readerFor } from "@/lib/access/reader";
import type { Member } from "@/lib/access/scopes";
import { admitQuestion } from "@/lib/platform/serving/admit";
import type { Ask } from "./ask";
import { describePassages, type ShownPassage } from "./describe-passages";
import { searchPassages } from "./search-passages";

/** Searches for a program, as the reader that it names. */
export function searchAsk(member: Member, ask: Ask): Promise<{ passages: ShownPassage[] }> {
  return admitQuestion(member, async () => {
    const { passages } = await searchPassages(await readerFor(member, ask), ask);
    return { passages: describePassages(passages) };
  });
}
