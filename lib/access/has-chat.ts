import { nullIfMissing } from "@/lib/base/errors";
import { workspaceBySlug } from "./find-workspace";

/** False for a workspace that does not exist, and for the sample while samples are turned off. */
export async function hasChat(slug: string): Promise<boolean> {
  return (await workspaceBySlug(slug).catch(nullIfMissing)) !== null;
}
