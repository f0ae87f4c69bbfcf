import { z } from "zod";
import { apiRoute } from "@/app/api/route-helpers/api-route";
import { pageShortList, pagingSchema } from "@/app/api/route-helpers/page-short-list";
import { source } from "@/app/api/schemas/documents";
import { nextCursor } from "@/app/api/schemas/fields";
import { addSource, listSources, newSourceSchema } from "@/lib/documents/sources/manage-sources";

export const GET = apiRoute({
  summary: "List help centres",
  description: "Oldest first.",
  permission: "read",
  query: pagingSchema,
  returns: z.object({ sources: z.array(source), nextCursor }),
  run: async ({ member, query }) => {
    const { items, nextCursor } = pageShortList(await listSources(member), query);
    return { sources: items, nextCursor };
  },
});

export const POST = apiRoute({
  summary: "Add a help centre",
  description: "Takes a page or a sitemap, and fetches it now and at each interval.",
  permission: "documents",
  body: newSourceSchema,
  example: { url: "https://help.example.com/sitemap.xml", audience: ["public"] },
  returns: source,
  status: 202,
  run: ({ member, body }) => addSource(member, body),
});
