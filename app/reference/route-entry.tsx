import type { ReactNode } from "react";
import type { Method } from "@/app/api/openapi/list-routes";
import type { Operation, ResponseObject } from "@/app/api/openapi/openapi";
import { Badge } from "@/components/ui/badge";
import type { Tone } from "@/components/ui/tones";
import { CopyCommand } from "./copy-command";
import { curlExample } from "./curl-example";
import { FieldList, Folded, TypeName } from "./field-list";
import { describeField, type Field, listFields } from "./list-fields";
import { Prose } from "./prose";
import type { Entry } from "./read-reference";

const TONES: Record<Method, Tone> = {
  get: "neutral",
  post: "accent",
  put: "accent",
  patch: "accent",
  delete: "danger",
};
const PLACES = { path: "Path", query: "Query", header: "Headers" };

export function RouteEntry({ path, method, operation, base }: Entry & { base: string }): ReactNode {
  const { operationId, summary, description, security, parameters, requestBody, responses } = operation;
  const statuses = Object.keys(responses);
  const [success = "200"] = statuses;
  const parametersIn = (place: string): Field[] =>
    parameters
      .filter((parameter) => parameter.in === place)
      .map(({ name, description, schema, required }) => describeField(name, { ...schema, description }, required));
  return (
    <article id={operationId} className="grid grid-cols-1 gap-x-10 gap-y-5 border-t py-8 xl:grid-cols-2">
      <div className="flex flex-col gap-4">
        <header>
          <h2 className="font-semibold text-answer">{summary}</h2>
          <p className="mt-2 flex items-start gap-2 font-mono text-[0.8125rem] leading-6">
            <Badge tone={TONES[method]} className="shrink-0">
              {method.toUpperCase()}
            </Badge>
            <span className="wrap-anywhere">{path}</span>
          </p>
          <p className="mt-2 text-muted">
            <Prose text={`${description ?? ""} ${needOf(security)}`} />
          </p>
        </header>
        {Object.entries(PLACES).map(([place, title]) => (
          <Sent key={place} title={title} fields={parametersIn(place)} />
        ))}
        {Object.entries(requestBody?.content ?? {}).map(([type, { schema = {} }]) => (
          <Sent key={type} title={type.endsWith("json") ? "Body" : "Multipart form"} fields={listFields(schema)} />
        ))}
      </div>
      <div className="flex flex-col gap-4">
        <CopyCommand name={summary} command={curlExample(method, base + path, operation)} />
        <div>
          <h3 className="border-b pb-1.5 font-medium text-muted text-xs">Response</h3>
          <Success status={success} reply={responses[success] as ResponseObject} />
          <p className="mt-1 text-muted text-xs tabular-nums">Errors: {statuses.slice(1).join(", ")}</p>
        </div>
      </div>
    </article>
  );
}

function needOf([need]: Operation["security"]): string {
  if (!need) return "Needs no key.";
  return need.key ? `Needs the scope \`${need.key.join(" ")}\`.` : "Needs the operator's token.";
}

function Sent({ title, fields }: { title: string; fields: Field[] }): ReactNode {
  if (!fields.length) return null;
  return (
    <div>
      <h3 className="border-b pb-1.5 font-medium text-muted text-xs">{title}</h3>
      <FieldList fields={fields} sent />
    </div>
  );
}

function Success({ status, reply: { content = {} } }: { status: string; reply: ResponseObject }): ReactNode {
  const schema = content["application/json"]?.schema;
  const body = schema && describeField("", schema, true);
  const others = Object.keys(content).filter((type) => type !== "application/json");
  const fields = body && <FieldList fields={body.fields} />;
  return (
    <>
      <p className="pt-2">
        <span className="mr-2 font-mono font-semibold text-[0.8125rem]">{status}</span>{" "}
        <span className="text-muted">
          {body && <TypeName field={body} />}
          {body && others.length > 0 && " or "}
          {others.join(" or ")}
          {!body && !others.length && "no body"}
        </span>
      </p>
      {body && body.fields.length > 4 ? <Folded summary={`${body.fields.length} fields`}>{fields}</Folded> : fields}
    </>
  );
}
