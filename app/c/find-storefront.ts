import { notFound } from "next/navigation";
import { cache } from "react";
import { type Storefront, storefrontOf } from "@/lib/access/find-workspace";
import { isAppError } from "@/lib/base/errors";

export const findStorefront = cache(
  (slug: string): Promise<Storefront> =>
    storefrontOf(slug).catch((error: unknown) => {
      if (isAppError(error) && error.code === "not_found") notFound();
      throw error;
    }),
);
