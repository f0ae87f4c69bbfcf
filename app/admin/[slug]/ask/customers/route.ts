import { respond } from "@/app/api/route-helpers/respond";
import { currentUserId } from "@/app/auth";
import { memberForUser } from "@/lib/access/users";
import { listCustomers } from "@/lib/workspaces/list-customers";

const MOST_OFFERED = 6;

/** For the field that finds a customer as one types. */
export function GET(request: Request, { params }: { params: Promise<{ slug: string }> }): Promise<Response> {
  return respond(async () => {
    const member = await memberForUser(await currentUserId(), (await params).slug);
    const { customers } = await listCustomers(member, { q: new URL(request.url).searchParams.get("q") ?? undefined });
    return customers.slice(0, MOST_OFFERED);
  });
}
