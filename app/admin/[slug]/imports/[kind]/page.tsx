import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { importCustomerFile, importDocumentFile } from "@/app/admin/[slug]/imports/actions";
import { findImportKind, IMPORT_KINDS } from "@/app/admin/[slug]/imports/import-kinds";
import { requireMember } from "@/app/auth";
import { BackLink } from "@/components/admin/back-link";
import { ColumnGuide } from "@/components/admin/imports/column-guide";
import { ImportForm } from "@/components/admin/imports/import-form";
import { LinkTabs } from "@/components/admin/link-tabs";
import { NotAllowed } from "@/components/admin/not-allowed";
import { PageHeader } from "@/components/admin/page-header";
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
    return <NotAllowed title="Importing is for editors and owners" />;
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
        <ImportForm key={name} action={action.bind(null, slug)} {...kind.field} />
        <ColumnGuide about={kind.about} columns={kind.columns} template={`${home}/imports/${name}/template`} />
      </div>
    </>
  );
}
