import { and, eq } from "drizzle-orm";
import { previews } from "@/db/schema/impact";
import { inWorkspace } from "@/db/workspace-transaction";
import { AppError } from "@/lib/base/errors";
import { askingMember } from "./asking-member";
import { grant } from "./grant";
import type { Member, Reader, Supposition, Worker } from "./scopes";

/**
 * The same reader, for whom an edition is as good as published, or rolled back. Audiences and holdings still decide.
 * It has no subject, so that nothing that it is told can be put down to a customer.
 */
export function supposeEdition(member: Member, reader: Reader, supposing: Supposition): Reader {
  if (member.kind !== "member" || member.workspaceId !== reader.workspaceId)
    throw new AppError("forbidden", "Only a member of the workspace can try an edition out.");
  return grant<Reader>({ ...reader, subject: null, supposing });
}

/** The worker may suppose an edition only for a preview that a member has started, and while that runs. */
export async function memberBehindPreview(worker: Worker, previewId: string): Promise<Member | null> {
  const isRunning = and(eq(previews.id, previewId), eq(previews.state, "running"));
  if (!(await inWorkspace(worker, (tx) => tx.$count(previews, isRunning)))) return null;
  return askingMember(worker);
}
