import { askingMember } from "./asking-member";
import { grant } from "./grant";
import { type ReaderChoice, readerFor } from "./reader";
import type { Member, Reader, Worker } from "./scopes";

/** A reader for a question that is only tried. It has no subject, so nothing can be put down to anybody. */
export async function trialReader(scope: Member | Worker, choice: ReaderChoice): Promise<Reader> {
  return grant<Reader>({ ...(await readerFor(askingMember(scope), choice)), subject: null });
}
