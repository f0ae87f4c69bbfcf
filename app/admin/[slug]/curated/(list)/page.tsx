import { MessageSquareText, SearchX } from "lucide-react";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { addressWith, pickQuery, redirectIfInvalid, type SearchParams } from "@/app/admin/list-query";
import { requireMember } from "@/app/auth";
import { CuratedList } from "@/components/admin/curated/curated-list";
import { FilterBar } from "@/components/admin/filter-bar";
import { GapsHeader } from "@/components/admin/gaps/gaps-header";
import { Pager } from "@/components/admin/pager";
import { Poll } from "@/components/admin/poll";
import { EmptyState } from "@/components/ui/empty-state";
import { hasRole } from "@/lib/access/scopes";
import { listCurated } from "@/lib/insights/curated/list-curated";

export const metadata: Metadata = { title: "Curated answers" };

type Props = { params: Promise<{ slug: string }>; searchParams: Promise<SearchParams> };

const NO_MATCH = {
  icon: SearchX,
  title: "None matches",
  children: "No curated answer has these words in its question or its text.",
};
const FIRST_USE = {
  icon: MessageSquareText,
  title: "No curated answers yet",
  children:
    "Write one for a gap, or for a question that the documents answer badly. It is cited like any other document.",
};

export default async function CuratedPage({ params, searchParams }: Props): Promise<ReactNode> {
  const { slug } = await params;
  const member = await requireMember(slug);
  const { q, cursor } = pickQuery(await searchParams, ["q", "cursor"]);
  const path = `/admin/${slug}/curated`;
  const { curated, nextCursor } = await listCurated(member, { q, cursor }).catch(redirectIfInvalid(path));
  return (
    <>
      <GapsHeader slug={slug} tab="curated" canEdit={hasRole(member, "editor")} />
      {(q || curated.length > 0) && <FilterBar search={{ label: "Search curated answers" }} values={{ q }} />}
      {curated.length ? (
        <CuratedList slug={slug} curated={curated} />
      ) : (
        <EmptyState {...(q ? NO_MATCH : FIRST_USE)} className="rounded-xl border border-line-strong border-dashed" />
      )}
      <Pager
        newest={cursor && addressWith(path, { q })}
        older={nextCursor && addressWith(path, { q, cursor: nextCursor })}
      />
      {curated.some(({ state }) => state === "publishing") && <Poll />}
    </>
  );
}
