import { notFound } from "next/navigation";
import { isAppError } from "@/lib/base/errors";

/** For a page's `catch`: what is not there is a 404. */
export function orNotFound(error: unknown): never {
  if (isAppError(error) && error.code === "not_found") notFound();
  throw error;
}
