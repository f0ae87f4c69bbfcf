import { Download, Lock } from "lucide-react";
import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { importCustomerFile, importDocumentFile } from "@/app/admin/[slug]/imports/actions";
import { findImportKind, IMPORT_KINDS, type ImportKind } from "@/app/admin/[slug]/imports/import-kinds";
import { requireMember } from "@/app/auth";
import { BackLink } from "@/components/admin/back-link";
import { ImportForm } from "@/components/admin/imports/import-form";
import { LinkTabs } from "@/components/admin/link-tabs";
import { PageHeader } from "@/components/admin/page-header";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import { hasRole } from "@/lib/access/scopes";

export const metadata: Metadata = { title: "Import" };

export default async function ImportPage({
  params,
}: {
  params: Promise<{ slug: string; kind: string }>;
}): Promise<ReactNode> {
  const { slug, kind: name } = await params;
  const member = await requireMember(slug);
  const kind = findImportKind(name) ?? notFound();
  if (!hasRole(member, "editor")) {
    return (
      <EmptyState icon={Lock} heading="h1" title="Importing is for editors and owners">
        Ask an owner of this workspace if you need it.
      </EmptyState>
    );
  }
  const home = `/admin/${slug}`;
  const [list, action] = name === "customers" ? [`${home}/customers`, importCustomerFile] : [home, importDocumentFile];
  const tabs = Object.entries(IMPORT_KINDS).map(([each, { tab }]) => ({
    href: `${home}/imports/${each}`,
    label: tab,
    current: each === name,
  }));
  return (
    <>
      <BackLink href={list}>All {name}</BackLink>
      <PageHeader
        title="Import"
        description="A dry run comes first, and importing the same file twice changes nothing."
      />
      <LinkTabs label="What to import" tabs={tabs} />
      <div className="grid items-start gap-x-10 gap-y-8 lg:grid-cols-[minmax(0,1fr)_20rem]">
        <ImportForm key={name} action={action.bind(null, slug)} {...kind.field}>
          <Field label="Dates such as 03/04/2025" hint="2025-04-03 and 3 Apr 2025 are always read.">
            <Select name="dateOrder" className="max-w-72">
              <option value="">Refuse those that are in doubt</option>
              <option value="day-first">Day first: 3 April</option>
              <option value="month-first">Month first: March 4</option>
            </Select>
          </Field>
        </ImportForm>
        <Columns kind={kind} template={`${home}/imports/${name}/template`} />
      </div>
    </>
  );
}

function Columns({ kind: { about, columns }, template }: { kind: ImportKind; template: string }): ReactNode {
  return (
    <section aria-labelledby="columns" className="flex flex-col gap-3 rounded-xl border p-4">
      <h2 id="columns" className="font-semibold">
        What goes in the file
      </h2>
      <p className="text-muted">{about}</p>
      <dl className="grid grid-cols-[auto_1fr] gap-x-3 gap-y-2 text-xs">
        {Object.entries(columns).map(([column, meaning]) => (
          <div key={column} className="contents">
            <dt className="font-medium">{column}</dt>
            <dd className="text-muted">{meaning}</dd>
          </div>
        ))}
      </dl>
      <Button asChild className="mt-1 self-start">
        <a href={template} download>
          <Download />
          Download a template
        </a>
      </Button>
    </section>
  );
}
