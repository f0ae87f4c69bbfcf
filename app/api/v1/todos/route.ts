import { apiRoute } from "@/app/api/route-helpers/api-route";
import { listTodos } from "@/lib/insights/todos/list-todos";

export const GET = apiRoute(({ member }) => listTodos(member));
