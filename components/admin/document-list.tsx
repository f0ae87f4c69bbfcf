import clsx from "clsx";
import { Archive, FileText, Globe } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Skeleton } from "@/components/ui/skeleton";
import type { Document } from "@/lib/documents/document";
import { AudienceBadges } from "./audience-badges";
import { type EditionActions, EditionFailure } from "./edition-failure";
import { EditionStatus } from "./edition-status";
import { countOf, formatPeriod } from "./wording";

const COLUMNS =
  "grid grid-cols-[minmax(0,1fr)_auto] items-center gap-x-4 gap-y-1.5 px-4 lg:grid-cols-[minmax(0,5fr)_minmax(0,3fr)_minmax(0,3fr)_8rem]";

type Shared = { slug: string; actions?: EditionActions };

function DocumentRow({ slug, document, actions }: Shared & { document: Document }): ReactNode {
  const { id, title, editions, audience, retired, sourceUrl } = document;
  const latest = editions.at(-1);
  const ofNote = editions.find(({ stage }) => stage) ?? editions.findLast(({ error }) => error) ?? latest;
  const Icon = sourceUrl ? Globe : FileText;
  return (
    <li
      className={clsx(
        COLUMNS,
        "relative min-h-11 py-2.5 last:rounded-b-xl hover:bg-subtle/50 max-lg:first:rounded-t-xl",
      )}
    >
      <Link
        href={`/admin/${slug}/documents/${id}`}
        prefetch={false}
        className="flex min-w-0 gap-2.5 rounded font-medium after:absolute after:inset-0"
      >
        <Icon className="mt-0.5 size-4 shrink-0 text-muted" />
        <span className="wrap-anywhere line-clamp-2">{title}</span>
      </Link>
      <div className="max-lg:row-start-2 max-lg:pl-6.5">
        <AudienceBadges audience={audience} />
      </div>
      <p className="text-muted text-xs tabular-nums max-lg:row-start-2 max-lg:max-w-36 max-lg:text-right">
        {editions.length === 1 && latest ? formatPeriod(latest) : countOf(editions.length, "edition")}
      </p>
      <div className="flex max-lg:col-start-2 max-lg:row-start-1 max-lg:justify-end">
        {retired ? <Badge icon={Archive}>Retired</Badge> : ofNote && <EditionStatus edition={ofNote} />}
      </div>
      {ofNote && <EditionFailure document={document} edition={ofNote} actions={actions} />}
    </li>
  );
}

function Frame({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="rounded-xl border">
      <div aria-hidden className={clsx(COLUMNS, "h-9 border-b font-medium text-muted text-xs max-lg:hidden")}>
        <span>Title</span>
        <span>Audience</span>
        <span>Editions</span>
        <span>Status</span>
      </div>
      {children}
    </div>
  );
}

export function DocumentList({ documents, ...shared }: Shared & { documents: Document[] }): ReactNode {
  return (
    <Frame>
      <ul aria-label="Documents" className="divide-y">
        {documents.map((document) => (
          <DocumentRow key={document.id} document={document} {...shared} />
        ))}
      </ul>
    </Frame>
  );
}

export function DocumentListSkeleton(): ReactNode {
  return (
    <Frame>
      <div role="status" aria-label="Loading documents" className="divide-y">
        {["w-48", "w-32", "w-56", "w-40"].map((width) => (
          <div key={width} className={clsx(COLUMNS, "py-2.5")}>
            <Skeleton className={clsx("h-4 max-w-full", width)} />
            <Skeleton className="h-6 w-20" />
            <Skeleton className="h-4 w-24" />
            <Skeleton className="h-6 w-20" />
          </div>
        ))}
      </div>
    </Frame>
  );
}
