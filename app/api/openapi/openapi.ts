import type { z } from "zod";
import type { Method } from "./list-routes";

/** The parts of OpenAPI 3.1 that our file uses. */
export type OpenApi = {
  openapi: string;
  info: { title: string; version: string; description: string };
  servers: { url: string }[];
  tags: { name: string }[];
  paths: Record<string, Partial<Record<Method, Operation>>>;
  components: {
    schemas: Record<string, JsonSchema>;
    responses: Record<string, ResponseObject>;
    securitySchemes: Record<string, { type: "http"; scheme: "bearer"; description: string }>;
  };
};

export type JsonSchema = z.core.JSONSchema.JSONSchema;

export type Content = Record<string, { schema?: JsonSchema; example?: unknown }>;

export type Parameter = {
  name: string;
  in: "path" | "query" | "header";
  required: boolean;
  description?: string;
  schema: JsonSchema;
};

export type ResponseObject = {
  description: string;
  headers?: Record<string, { description: string; schema: JsonSchema }>;
  content?: Content;
};

export type Operation = {
  operationId: string;
  summary: string;
  description?: string;
  tags: string[];
  /** Maps a security scheme's name to the permission that a key needs. Empty for a public route. */
  security: Record<string, string[]>[];
  parameters: Parameter[];
  requestBody?: { required: true; content: Content };
  responses: Record<string, ResponseObject | { $ref: string }>;
};
