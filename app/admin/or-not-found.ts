import { notFound } from "next/navigation";
import { hasCode } from "@/lib/base/errors";

/** For a page's `catch`: what is not there is a 404. */
export function orNotFound(error: unknown): never {
  if (hasCode(error, "not_found")) notFound();
  throw error;
}
