import { grant } from "./grant";
import { type ReaderChoice, readerFor } from "./reader";
import { type Member, OPERATOR, type Reader, type Worker } from "./scopes";

/** A reader for a question that is only tried. It has no subject, so nothing can be put down to anybody. */
export async function trialReader({ workspaceId }: Member | Worker, choice: ReaderChoice): Promise<Reader> {
  const nobody = grant<Member>({
    kind: "member",
    workspaceId,
    role: "agent",
    userId: null,
    permissions: ["ask"],
    actor: OPERATOR,
  });
  return grant<Reader>({ ...(await readerFor(nobody, choice)), subject: null });
}
