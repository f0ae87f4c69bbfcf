import { memberForKey } from "@/lib/access/api-keys";
import type { Member } from "@/lib/access/scopes";
import { bearerToken } from "@/lib/access/tokens";
import { respond } from "./respond";

type Call<Params> = { member: Member; request: Request; params: Params };
type Handler<Params> = (request: Request, context: { params: Promise<Params> }) => Promise<Response>;

/** A route of /api/v1. The key is checked before the body is read, and the use case decides the rest. */
export function apiRoute<Params = object>(
  run: (call: Call<Params>) => Promise<unknown>,
  status = 200,
): Handler<Params> {
  return (request, context) =>
    respond(
      async () => run({ member: await memberForKey(bearerToken(request)), request, params: await context.params }),
      status,
    );
}
