import { FileClock, FileX } from "lucide-react";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { stepActions } from "@/app/admin/[slug]/documents/step-actions";
import { addressWith, pickQuery, type SearchParams } from "@/app/admin/list-query";
import { requireMember } from "@/app/auth";
import { editionAddress } from "@/components/admin/editions/edition-address";
import { StateBadge } from "@/components/admin/editions/state-badge";
import { StepButtons } from "@/components/admin/editions/step-buttons";
import { BackLink } from "@/components/admin/shell/back-link";
import { LinkTabs } from "@/components/admin/shell/link-tabs";
import { PageHeader } from "@/components/admin/shell/page-header";
import { Poll } from "@/components/admin/shell/poll";
import { formatPeriod } from "@/components/admin/text/wording";
import { EmptyState } from "@/components/ui/empty-state";
import { todayIn } from "@/lib/access/readers/reader";
import type { Member } from "@/lib/access/scopes";
import { isAppError } from "@/lib/base/errors";
import { getDocument } from "@/lib/documents/document";
import { countAffected } from "@/lib/insights/impact/affected";
import { type Impact, openImpact } from "@/lib/insights/impact/open-impact";
import { readSettings } from "@/lib/workspaces/settings";

export type ImpactProps = {
  params: Promise<{ slug: string; id: string; editionId: string }>;
  searchParams: Promise<SearchParams>;
};

/** The data passed to each impact tab. `path` is the tab's own URL, without a query string. */
export type ImpactTab = {
  member: Member;
  slug: string;
  impact: Impact;
  timeZone: string;
  path: string;
  query: SearchParams;
};

/** Also shows "not found" for an invalid cursor, filter or edition to compare with. */
function orNoSuchImpact(error: unknown): never {
  if (isAppError(error) && ["not_found", "invalid_request"].includes(error.code)) notFound();
  throw error;
}

/** The header and tabs that the four pages of an edition's impact share. */
export async function impactPage(
  props: ImpactProps,
  tab: string,
  draw: (tab: ImpactTab) => Promise<ReactNode>,
): Promise<ReactNode> {
  const [{ slug, id, editionId }, query] = [await props.params, await props.searchParams];
  const member = await requireMember(slug);
  const document = await getDocument(member, id).catch(orNoSuchImpact);
  const edition = document.editions.find((each) => each.id === editionId) ?? notFound();
  const { timeZone } = await readSettings(member);
  const { against } = pickQuery(query, ["against"]);
  const impact =
    edition.status === "ready" ? await openImpact(member, id, editionId, against).catch(orNoSuchImpact) : null;
  const [today, actions, home] = [
    todayIn(timeZone),
    stepActions(member, slug),
    `${editionAddress(slug, id, editionId)}/impact`,
  ];
  const [tabs, content] = impact
    ? await Promise.all([
        nameTabs(member, impact),
        draw({ member, slug, impact, timeZone, path: home + tab, query }).catch(orNoSuchImpact),
      ])
    : [];
  const summary = (
    <p className="mt-2 flex flex-wrap items-center gap-x-2 gap-y-1">
      <StateBadge {...{ document, edition, today }} />
      {impact && describeComparison(impact, against !== undefined)}
    </p>
  );
  return (
    <>
      <BackLink href={`/admin/${slug}/documents/${id}`}>
        <span className="max-w-[70vw] truncate md:max-w-md">{document.title}</span>
      </BackLink>
      <PageHeader title={`Impact of edition ${edition.number}`} description={summary}>
        <div className="flex flex-wrap gap-2 empty:hidden">
          {actions && <StepButtons {...{ document, edition, today, actions }} />}
        </div>
      </PageHeader>
      {tabs && (
        <LinkTabs
          label="Impact"
          tabs={tabs.map(([path, label]) => ({
            href: addressWith(home + path, { against }),
            label,
            current: path === tab,
          }))}
        />
      )}
      {content}
      {edition.status === "failed" && (
        <EmptyState icon={FileX} title="This edition could not be read">
          {edition.error}
        </EmptyState>
      )}
      {!impact && edition.status !== "failed" && (
        <EmptyState icon={FileClock} title="This edition is being read">
          Its impact appears here as soon as it is ready.
          <Poll />
        </EmptyState>
      )}
    </>
  );
}

async function nameTabs(member: Member, impact: Impact): Promise<[path: string, label: string][]> {
  const { changed, added, removed } = impact.counts;
  const { answers, customers } = await countAffected(member, impact);
  const counted = (name: string, count: number): string => `${name} (${count.toLocaleString("en")})`;
  return [
    ["", counted("Clauses", changed + added + removed)],
    ["/answers", counted("Past answers", answers)],
    ["/customers", counted("Customers", customers)],
    ["/questions", "Test questions"],
  ];
}

function describeComparison({ edition, against }: Impact, isChosen: boolean): string {
  if (!against) return "No edition comes before it, so all its wording is new.";
  const why = edition.publication === "published" ? ", which it replaces" : ", which it would replace";
  return `Compared with edition ${against.number} (${formatPeriod(against).replace(/^\D/, (first) => first.toLowerCase())})${isChosen ? "" : why}.`;
}
