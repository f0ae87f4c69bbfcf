import { apiRoute } from "@/app/api/route-helpers/api-route";
import { rotation } from "@/app/api/schemas/workspace";
import { rotateSecret, rotationSchema } from "@/lib/workspaces/branding/rotate-secret";

export const POST = apiRoute({
  summary: "Rotate the identity secret",
  description: "The old secret counts for the overlap, and any before it stops at once.",
  permission: "settings",
  body: rotationSchema,
  example: { overlapHours: 24 },
  returns: rotation,
  status: 201,
  run: ({ member, body }) => rotateSecret(member, body),
});
