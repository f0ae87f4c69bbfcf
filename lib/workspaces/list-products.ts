import { sql } from "drizzle-orm";
import { inWorkspace } from "@/db/workspace-transaction";
import type { Member } from "@/lib/access/scopes";

const MOST_PRODUCTS = 500;

/** The products with which documents are tagged, to choose from. */
export async function listProducts(member: Member): Promise<string[]> {
  const rows = await inWorkspace(member, (tx) =>
    tx.execute<{ product: string }>(
      sql`select distinct unnest(products) as product from documents where deleted_at is null order by 1 limit ${MOST_PRODUCTS}`,
    ),
  );
  return rows.map(({ product }) => product);
}
