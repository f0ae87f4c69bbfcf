import { apiRoute } from "@/app/api/route-helpers/api-route";
import { todos } from "@/app/api/schemas/todos";
import { listTodos } from "@/lib/insights/todos/list-todos";
import { MOST_SHOWN } from "@/lib/insights/todos/todo";

export const GET = apiRoute({
  summary: "Read the to-do list",
  description: `The ${MOST_SHOWN} most pressing of each kind. The next ones come as these are dealt with.`,
  permission: "read",
  returns: todos,
  run: ({ member }) => listTodos(member),
});
