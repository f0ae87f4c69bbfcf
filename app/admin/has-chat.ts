import { storefrontOf } from "@/lib/access/find-workspace";
import { isAppError } from "@/lib/base/errors";

/** False for a workspace that does not exist, and for the sample while samples are turned off. */
export async function hasChat(slug: string): Promise<boolean> {
  try {
    return Boolean(await storefrontOf(slug));
  } catch (error) {
    if (isAppError(error) && error.code === "not_found") return false;
    throw error;
  }
}
