import { Globe, Plus } from "lucide-react";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireMember } from "@/app/auth";
import { AudienceFields } from "@/components/admin/audience-fields";
import { FormDialog } from "@/components/admin/form-dialog";
import { SourceList, SYNC_INTERVALS } from "@/components/admin/library/source-list";
import { PageHeader } from "@/components/admin/page-header";
import { Poll } from "@/components/admin/poll";
import { EmptyState } from "@/components/ui/empty-state";
import { Field, Input } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import { hasRole } from "@/lib/access/scopes";
import { listSources } from "@/lib/documents/sources/manage-sources";
import { readSettings } from "@/lib/workspaces/settings";
import { addHelpCentre, removeHelpCentre, syncHelpCentre } from "./actions";

export const metadata: Metadata = { title: "Help centres" };

export default async function SourcesPage({ params }: { params: Promise<{ slug: string }> }): Promise<ReactNode> {
  const { slug } = await params;
  const member = await requireMember(slug);
  const [sources, { timeZone }] = await Promise.all([listSources(member), readSettings(member)]);
  const actions = hasRole(member, "editor")
    ? { sync: syncHelpCentre.bind(null, slug), remove: removeHelpCentre.bind(null, slug) }
    : null;
  return (
    <>
      <PageHeader title="Help centres" description="Web pages that are kept up to date as documents.">
        {actions && <AddDialog slug={slug} />}
      </PageHeader>
      {sources.length ? (
        <SourceList sources={sources} timeZone={timeZone} actions={actions} />
      ) : (
        <EmptyState icon={Globe} title="No help centres yet" framed>
          Each page of a help centre becomes a document, and its citations link to the live page.
        </EmptyState>
      )}
      {sources.some(({ status }) => status === "queued" || status === "syncing") && <Poll />}
    </>
  );
}

function AddDialog({ slug }: { slug: string }): ReactNode {
  const label = (
    <>
      <Plus />
      Add a help centre
    </>
  );
  return (
    <FormDialog
      button={{ variant: "primary", children: label }}
      title="Add a help centre"
      description="A changed page becomes a new edition, and a page that has gone is retired."
      action={addHelpCentre.bind(null, slug)}
      submit="Add and fetch"
    >
      <Field label="Address" hint="One page, or a sitemap such as https://example.com/sitemap.xml.">
        <Input name="url" type="url" required autoComplete="off" />
      </Field>
      <Field label="Fetch again">
        <Select name="intervalHours" defaultValue={24}>
          {[...SYNC_INTERVALS].map(([hours, name]) => (
            <option key={hours} value={hours}>
              {name}
            </option>
          ))}
        </Select>
      </Field>
      <AudienceFields />
    </FormDialog>
  );
}
