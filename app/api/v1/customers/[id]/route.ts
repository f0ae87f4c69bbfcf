import { apiRoute } from "@/app/api/route-helpers/api-route";
import { readJson } from "@/app/api/route-helpers/read-body";
import { eraseCustomer } from "@/lib/erasure/erase-customer";
import { customerSchema, getCustomer, putCustomer } from "@/lib/workspaces/customers";

type Params = { id: string };

export const GET = apiRoute<Params>(({ member, params }) => getCustomer(member, params.id));

export const PUT = apiRoute<Params>(async ({ member, request, params }) =>
  putCustomer(member, params.id, await readJson(request, customerSchema)),
);

export const DELETE = apiRoute<Params>(({ member, params }) => eraseCustomer(member, params.id));
