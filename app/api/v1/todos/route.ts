import { z } from "zod";
import { apiRoute } from "@/app/api/route-helpers/api-route";
import { nextCursor } from "@/app/api/schemas/fields";
import { todos } from "@/app/api/schemas/todos";
import { decodeCursor, encodeCursor } from "@/lib/base/cursor";
import { listTodos } from "@/lib/insights/todos/list-todos";
import { MOST_SHOWN } from "@/lib/insights/todos/todo";

export const GET = apiRoute({
  summary: "Read the to-do list",
  description: `A page holds ${MOST_SHOWN} of each kind, the most pressing first. The rest move up as they are dealt with, so start again after a change.`,
  permission: "read",
  query: z.object({ cursor: z.string().optional() }),
  returns: todos.extend({ nextCursor }),
  run: async ({ member, query }) => {
    const skipped = decodeCursor(z.int32().min(0), query.cursor) ?? 0;
    const page = await listTodos(member, skipped);
    const isFull = Object.values(page).some((kind) => kind.length === MOST_SHOWN);
    return { ...page, nextCursor: isFull ? encodeCursor(skipped + MOST_SHOWN) : null };
  },
});
