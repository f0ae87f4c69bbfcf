import type { NextRequest } from "next/server";
import { guardFraming } from "@/app/c/guard-framing";

export function proxy(request: NextRequest): Promise<Response> {
  return guardFraming(request);
}

export const config = { matcher: "/c/:path+" };
