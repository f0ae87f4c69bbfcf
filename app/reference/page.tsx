import { FileJson } from "lucide-react";
import type { Metadata } from "next";
import { headers } from "next/headers";
import type { ReactNode } from "react";
import { describeApi } from "@/app/api/openapi/describe-api";
import { METHODS } from "@/app/api/openapi/list-routes";
import type { OpenApi } from "@/app/api/openapi/openapi";
import { PageHeader } from "@/components/admin/page-header";
import { Button } from "@/components/ui/button";
import { PERMISSION_MEANINGS } from "@/lib/access/permissions";
import { config } from "@/lib/base/config";
import { Contents, type Group } from "./contents";
import { FieldList } from "./field-list";
import { listFields } from "./list-fields";
import { Prose } from "./prose";
import { RouteEntry } from "./route-entry";

export const metadata: Metadata = { title: "API reference" };

const BASICS = { id: "basics", name: "Keys and errors", entries: [] };
const OBJECTS = { id: "objects", name: "Objects", entries: [] };

export default async function ReferencePage(): Promise<ReactNode> {
  const api = await describeApi();
  const { schemas, responses } = api.components;
  const base = `${await ownOrigin()}/api/v1`;
  const groups = groupRoutes(api);
  const errors = Object.entries(responses).map(([status, { description }]): Term => [status, description]);
  return (
    <div className="md:grid md:grid-cols-[15rem_minmax(0,1fr)]">
      <Contents groups={[BASICS, ...groups, OBJECTS]} />
      <main className="rounded-t-2xl border-t bg-panel px-4 py-6 md:my-2 md:mr-2 md:rounded-2xl md:border md:p-8">
        <div className="mx-auto max-w-5xl">
          <PageHeader title="API reference" description={api.info.description}>
            <Button asChild>
              <a href="/api/v1/openapi.json">
                <FileJson />
                OpenAPI file
              </a>
            </Button>
          </PageHeader>
          <Chapter group={BASICS}>
            <div className="grid grid-cols-1 gap-x-10 gap-y-6 border-t py-8 xl:grid-cols-2">
              <Terms title="Keys" terms={Object.entries(PERMISSION_MEANINGS)}>
                {`Send \`Authorization: Bearer KEY\` to \`${base}\`. An owner creates keys in the console's settings. A key belongs to one workspace, and has any of these scopes.`}
              </Terms>
              <Terms title="Errors" terms={errors}>
                {'An error\'s body is `{"error": {"code", "message"}}`, and the message names the cause.'}
              </Terms>
            </div>
          </Chapter>
          {groups.map((group) => (
            <Chapter key={group.id} group={group}>
              {group.entries.map((entry) => (
                <RouteEntry key={entry.operation.operationId} {...entry} base={base} />
              ))}
            </Chapter>
          ))}
          <Chapter group={OBJECTS}>
            {Object.entries(schemas)
              .sort(([a], [b]) => a.localeCompare(b))
              .map(([name, schema]) => (
                <article
                  key={name}
                  id={`object-${name}`}
                  className="grid grid-cols-1 gap-x-10 border-t py-6 lg:grid-cols-[15rem_minmax(0,1fr)]"
                >
                  <header className="py-2">
                    <h3 className="font-semibold text-answer">{name}</h3>
                    <p className="mt-1 text-muted">{schema.description}</p>
                  </header>
                  <FieldList fields={listFields(schema)} />
                </article>
              ))}
          </Chapter>
        </div>
      </main>
    </div>
  );
}

/** Without a public address, Fineprint is where the browser found it. The result goes into shell commands. */
async function ownOrigin(): Promise<string> {
  const { FINEPRINT_PUBLIC_URL, PORT } = config();
  if (FINEPRINT_PUBLIC_URL) return new URL(FINEPRINT_PUBLIC_URL).origin;
  const sent = await headers();
  const origin = `${sent.get("x-forwarded-proto") ?? "http"}://${sent.get("host")}`;
  return /^https?:\/\/[\w.:[\]-]+$/.test(origin) ? origin : `http://127.0.0.1:${PORT}`;
}

function groupRoutes({ paths, tags }: OpenApi): Group[] {
  const entries = Object.entries(paths).flatMap(([path, operations]) =>
    METHODS.flatMap((method) => (operations[method] ? [{ path, method, operation: operations[method] }] : [])),
  );
  return tags.map(({ name }) => ({
    id: name.toLowerCase().replace(/\W+/g, "-"),
    name,
    entries: entries.filter(({ operation }) => operation.tags.includes(name)),
  }));
}

function Chapter({ group: { id, name }, children }: { group: Group; children: ReactNode }): ReactNode {
  return (
    <section id={id} className="pt-6">
      <h2 className="mb-3 font-semibold text-lg tracking-tight">{name}</h2>
      {children}
    </section>
  );
}

type Term = [name: string, meaning: string];

function Terms({ title, terms, children }: { title: string; terms: Term[]; children: string }): ReactNode {
  return (
    <div>
      <h3 className="font-semibold text-answer">{title}</h3>
      <p className="wrap-anywhere mt-2 text-muted">
        <Prose text={children} />
      </p>
      <dl className="mt-3 grid grid-cols-[auto_1fr] gap-x-4 gap-y-1.5">
        {terms.map(([name, meaning]) => (
          <div key={name} className="contents">
            <dt className="font-mono font-semibold text-[0.8125rem] leading-5">{name}</dt>
            <dd className="text-muted">{meaning}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
