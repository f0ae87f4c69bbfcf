import { respond } from "@/app/api/route-helpers/respond";
import { readerForSession } from "@/lib/access/chat-session";
import { bearerToken } from "@/lib/access/tokens";
import { listProducts } from "@/lib/documents/list-products";

export function GET(request: Request): Promise<Response> {
  return respond(async () => listProducts(await readerForSession(bearerToken(request))));
}
