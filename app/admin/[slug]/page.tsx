import { FileText } from "lucide-react";
import type { Metadata } from "next";
import { redirect } from "next/navigation";
import { type ReactNode, Suspense } from "react";
import { requireMember } from "@/app/auth";
import { DocumentList, DocumentListSkeleton } from "@/components/admin/document-list";
import { PageHeader } from "@/components/admin/page-header";
import { Pager } from "@/components/admin/pager";
import { Poll } from "@/components/admin/poll";
import { UploadDialog } from "@/components/admin/upload-dialog";
import { EmptyState } from "@/components/ui/empty-state";
import { hasRole } from "@/lib/access/scopes";
import { isAppError } from "@/lib/base/errors";
import { listDocuments } from "@/lib/documents/list-documents";
import { uploadFile } from "./documents/actions";
import { editionActions } from "./documents/edition-actions";

export const metadata: Metadata = { title: "Documents" };

type Props = { params: Promise<{ slug: string }>; searchParams: Promise<{ cursor?: string | string[] }> };

export default async function DocumentsPage({ params, searchParams }: Props): Promise<ReactNode> {
  const { slug } = await params;
  const cursor = (await searchParams).cursor?.toString();
  const member = await requireMember(slug);
  return (
    <>
      <PageHeader title="Documents" description="The policies and manuals that answers come from.">
        {hasRole(member, "editor") && <UploadDialog upload={uploadFile.bind(null, slug)} />}
      </PageHeader>
      <Suspense key={cursor} fallback={<DocumentListSkeleton />}>
        <Documents slug={slug} cursor={cursor} />
      </Suspense>
    </>
  );
}

async function Documents({ slug, cursor }: { slug: string; cursor?: string }): Promise<ReactNode> {
  const member = await requireMember(slug);
  const actions = editionActions(member, slug);
  const firstPage = `/admin/${slug}`;
  let page: Awaited<ReturnType<typeof listDocuments>>;
  try {
    page = await listDocuments(member, { cursor });
  } catch (error) {
    if (cursor && isAppError(error)) redirect(firstPage);
    throw error;
  }
  const { documents, nextCursor } = page;

  if (!documents.length) {
    if (cursor) redirect(firstPage);
    return (
      <EmptyState
        icon={FileText}
        title="No documents yet"
        className="rounded-xl border border-line-strong border-dashed"
      >
        {actions
          ? "Upload a policy or a manual, or drop files anywhere on this page. The chat answers from each as soon as it is read."
          : "They appear here once an editor has uploaded them."}
      </EmptyState>
    );
  }
  return (
    <>
      <DocumentList slug={slug} documents={documents} actions={actions} />
      <Pager newest={cursor && firstPage} older={nextCursor && `${firstPage}?cursor=${nextCursor}`} />
      {documents.some(({ editions }) => editions.some(({ stage }) => stage)) && <Poll />}
    </>
  );
}
