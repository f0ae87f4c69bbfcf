import { apiRoute } from "@/app/api/route-helpers/api-route";
import { readJson } from "@/app/api/route-helpers/read-body";
import { dismissalSchema, dismissTodo } from "@/lib/insights/todos/dismiss-todo";

export const POST = apiRoute(async ({ member, request }) =>
  dismissTodo(member, await readJson(request, dismissalSchema)),
);
