import { apiRoute } from "@/app/api/route-helpers/api-route";
import { exampleId } from "@/app/api/schemas/fields";
import { dismissalSchema, dismissTodo } from "@/lib/insights/todos/dismiss-todo";

export const POST = apiRoute({
  summary: "Dismiss a to-do",
  permission: "documents",
  body: dismissalSchema,
  example: { kind: "dates", editionId: exampleId },
  run: ({ member, body }) => dismissTodo(member, body),
});
