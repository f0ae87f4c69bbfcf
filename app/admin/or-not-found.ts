import { notFound, redirect } from "next/navigation";
import { isAppError } from "@/lib/base/errors";

/** For a page's `catch`: what is not there is a 404, and a mistyped cursor or filter leads to `fresh`. */
export function orNotFound(fresh?: string): (error: unknown) => never {
  return (error) => {
    if (isAppError(error) && error.code === "not_found") notFound();
    if (isAppError(error) && error.code === "invalid_request" && fresh) redirect(fresh);
    throw error;
  };
}
