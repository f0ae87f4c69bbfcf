import { Plus } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { LinkTabs } from "@/components/admin/link-tabs";
import { PageHeader } from "@/components/admin/page-header";
import { Button } from "@/components/ui/button";

const TABS = {
  open: ["Open", "gaps"],
  closed: ["Closed", "gaps?state=closed"],
  dismissed: ["Dismissed", "gaps?state=dismissed"],
  curated: ["Curated answers", "curated"],
} as const;

/** The head of the gaps' lists and of the curated answers', which are one place in the rail. */
export function GapsHeader({
  slug,
  tab,
  canEdit,
}: {
  slug: string;
  tab: keyof typeof TABS;
  canEdit: boolean;
}): ReactNode {
  const heading =
    tab === "curated"
      ? { title: "Curated answers", description: "Your own words, given first whenever their question is asked." }
      : { title: "Gaps", description: "Unanswered and disliked questions, grouped by meaning, the most asked first." };
  return (
    <>
      <PageHeader {...heading}>
        {canEdit && (
          <Button asChild variant={tab === "curated" ? "primary" : "secondary"}>
            <Link href={`/admin/${slug}/curated/new`}>
              <Plus />
              New curated answer
            </Link>
          </Button>
        )}
      </PageHeader>
      <LinkTabs
        label="Gaps and curated answers"
        tabs={Object.entries(TABS).map(([name, [label, path]]) => ({
          label,
          href: `/admin/${slug}/${path}`,
          current: name === tab,
        }))}
      />
    </>
  );
}
