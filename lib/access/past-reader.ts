import type { StoredReader } from "@/db/schema/conversations";
import { workspaceById } from "./find-workspace";
import { grant } from "./grant";
import { todayIn } from "./reader";
import type { Member, Reader, Worker } from "./scopes";

/** The reader who once asked for a person, so that their transcript is read under the same predicate as in their chat. */
export async function pastReader({ workspaceId }: Member | Worker, stored: StoredReader): Promise<Reader> {
  const today = todayIn((await workspaceById(workspaceId)).timeZone);
  return grant<Reader>({ kind: "reader", workspaceId, ...stored, staff: false, dated: true, today, product: null });
}
