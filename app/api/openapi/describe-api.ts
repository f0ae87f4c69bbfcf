import type { z } from "zod";
import type { Declaration } from "@/app/api/route-helpers/declaration";
import { convertSchema } from "./convert-schema";
import { errorReplies, errorSchema, errorsOf } from "./error-replies";
import { listRoutes, type Route } from "./list-routes";
import type { JsonSchema, OpenApi, Operation, Parameter, ResponseObject } from "./openapi";

/** Routes are grouped by their first path segment. A segment that is not listed here gets a group of its own. */
const GROUPS: Record<string, string[]> = {
  Asking: ["answers", "search", "checks", "mcp"],
  Documents: ["documents"],
  "Help centres": ["sources"],
  "Look-ups": ["systems", "lookups"],
  Customers: ["customers"],
  Conversations: ["conversations"],
  "Hand-off": ["handoffs", "webhooks"],
  "To-do list": ["todos"],
  Settings: ["settings", "assistant", "branding", "model", "embedder", "identity-secret"],
  Server: ["workspaces", "openapi.json"],
};

type Convert = (schema: z.ZodType, io: "input" | "output") => JsonSchema;

/** The OpenAPI file, made from the schemas that the routes declare. */
export async function describeApi(): Promise<OpenApi> {
  const schemas: Record<string, JsonSchema> = {};
  const convert: Convert = (schema, io) => convertSchema(schema, io, schemas);
  const routes = await listRoutes();
  const paths: OpenApi["paths"] = {};
  for (const route of routes)
    paths[route.path] = { ...paths[route.path], [route.method]: describeOperation(route, convert) };
  const groups = new Set([...Object.keys(GROUPS), ...routes.map(({ path }) => groupOf(path))]);
  return {
    openapi: "3.1.0",
    info: {
      title: "Fineprint API",
      version: "1",
      description:
        "Answers a customer's question from the wording that applies to them on the day, with the clause to show for it.",
    },
    servers: [{ url: "/api/v1" }],
    tags: [...groups].map((name) => ({ name })),
    paths,
    components: {
      responses: errorReplies(convert(errorSchema, "output")),
      schemas,
      securitySchemes: {
        key: { type: "http", scheme: "bearer", description: "An API key, which belongs to one workspace." },
        operator: { type: "http", scheme: "bearer", description: "The server's FINEPRINT_OPERATOR_TOKEN." },
      },
    },
  };
}

function groupOf(path: string): string {
  const first = path.split("/")[1] ?? "";
  const named = Object.keys(GROUPS).find((group) => GROUPS[group]?.includes(first));
  return named ?? first.charAt(0).toUpperCase() + first.slice(1).replaceAll("-", " ");
}

function describeOperation({ path, method, handler: { declaration } }: Route, convert: Convert): Operation {
  const { summary, description, permission, params = {}, query, headers, body, form, example } = declaration;
  const sent = body ?? form;
  const errors = errorsOf(method, declaration).map((status) => [status, { $ref: `#/components/responses/${status}` }]);
  return {
    operationId: method + path.replaceAll("{", "by/").replace(/\W+(\w?)/g, (_, letter) => letter.toUpperCase()),
    summary,
    description,
    tags: [groupOf(path)],
    security: securityOf(permission),
    parameters: [
      ...Object.entries(params).map(
        ([name, description]): Parameter => ({
          name,
          in: "path",
          required: true,
          description,
          schema: { type: "string" },
        }),
      ),
      ...parametersOf("query", query && convert(query, "input")),
      ...parametersOf("header", headers && convert(headers, "input")),
    ],
    requestBody: sent && {
      required: true,
      content: { [body ? "application/json" : "multipart/form-data"]: { schema: convert(sent, "input"), example } },
    },
    responses: { ...successOf(declaration, convert), ...Object.fromEntries(errors) },
  };
}

function securityOf(permission: Declaration["permission"]): Operation["security"] {
  if (permission === "none") return [];
  return permission === "operator" ? [{ operator: [] }] : [{ key: [permission] }];
}

function parametersOf(place: Parameter["in"], { properties = {}, required = [] }: JsonSchema = {}): Parameter[] {
  return Object.entries(properties).map(([name, given]) => {
    const { description, ...schema }: JsonSchema = typeof given === "object" ? given : {};
    const usual = name === "cursor" ? "The `nextCursor` of the page before." : undefined;
    return { name, in: place, required: required.includes(name), description: description ?? usual, schema };
  });
}

function successOf({ returns, sends, status = 200 }: Declaration, convert: Convert): Record<number, ResponseObject> {
  const description = { 201: "Created.", 202: "Accepted. The work goes on in the background." }[status] ?? "Done.";
  const content = {
    ...(returns && { "application/json": { schema: convert(returns, "output") } }),
    ...(sends && { [sends]: {} }),
  };
  return returns || sends
    ? { [status]: { description, content } }
    : { 204: { description: "Done. There is no body." } };
}
