import { Archive, Tag, UserCheck } from "lucide-react";
import type { Metadata } from "next";
import { cache, type ReactNode } from "react";
import { discardAndLeave, removeDocument, saveDetails, setRetired } from "@/app/admin/[slug]/documents/actions";
import { editionActions } from "@/app/admin/[slug]/documents/edition-actions";
import { holdersOfDocument } from "@/app/admin/[slug]/documents/holder-actions";
import { stepActions } from "@/app/admin/[slug]/documents/step-actions";
import { orNotFound } from "@/app/admin/or-not-found";
import { requireMember } from "@/app/auth";
import { AudienceBadges } from "@/components/admin/audience/audience-badges";
import { AudienceFields } from "@/components/admin/audience/audience-fields";
import { StillHeld } from "@/components/admin/audience/still-held";
import { AddEditionDialog } from "@/components/admin/editions/add-edition-dialog";
import { EditionList } from "@/components/admin/editions/edition-list";
import { EditionTimeline } from "@/components/admin/editions/edition-timeline";
import { ActionButton } from "@/components/admin/forms/action-button";
import { ActionForm } from "@/components/admin/forms/action-form";
import { FormDialog } from "@/components/admin/forms/form-dialog";
import { BackLink } from "@/components/admin/shell/back-link";
import { PageHeader } from "@/components/admin/shell/page-header";
import { Poll } from "@/components/admin/shell/poll";
import { Section } from "@/components/admin/shell/section";
import { countOf } from "@/components/admin/text/wording";
import { Badge } from "@/components/ui/badge";
import { Choice, Field, Input } from "@/components/ui/field";
import { todayIn } from "@/lib/access/readers/reader";
import { getDocument, isDocument, type LibraryDocument } from "@/lib/documents/document";
import { countHolders, type Holders } from "@/lib/workspaces/holdings/count-holders";
import { readSettings } from "@/lib/workspaces/settings";

type Props = { params: Promise<{ slug: string; id: string }> };

const findDocument = cache(async (slug: string, id: string): Promise<LibraryDocument> => {
  return getDocument(await requireMember(slug), id).catch(orNotFound);
});

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { slug, id } = await params;
  return { title: (await findDocument(slug, id)).title };
}

export default async function DocumentPage({ params }: Props): Promise<ReactNode> {
  const { slug, id } = await params;
  const member = await requireMember(slug);
  const document = await findDocument(slug, id);
  const { timeZone } = await readSettings(member);
  const today = todayIn(timeZone);
  const holders = await countHolders(member, isDocument(id), document.audience);
  const inList = editionActions(member, slug);
  const actions = inList && { ...inList, discard: discardAndLeave.bind(null, slug) };
  return (
    <>
      <BackLink href={`/admin/${slug}/documents`}>All documents</BackLink>
      <PageHeader title={document.title} description={<Summary document={document} holders={holders} />}>
        {actions && <AddEditionDialog editions={document.editions} slug={slug} documentId={id} />}
      </PageHeader>
      <EditionTimeline document={document} today={today} />
      <EditionList {...{ slug, document, timeZone, today, actions }} steps={stepActions(member, slug)} />
      {actions && <Controls slug={slug} document={document} holders={holders} />}
      {document.editions.some(({ stage }) => stage) && <Poll />}
    </>
  );
}

type Shown = { document: LibraryDocument; holders: Holders };

function Summary({ document: { retired, audience, products, key, sourceUrl }, holders }: Shown): ReactNode {
  const held = holders.now + holders.later;
  return (
    <div className="mt-2 flex flex-wrap items-center gap-1">
      {retired && (
        <Badge tone="warning" icon={Archive}>
          Retired
        </Badge>
      )}
      <AudienceBadges audience={audience} all />
      {held > 0 && <Badge icon={UserCheck}>Also {countOf(held, "holder")}</Badge>}
      {products.map((product) => (
        <Badge key={product} icon={Tag}>
          {product}
        </Badge>
      ))}
      <p className="wrap-anywhere mt-1 w-full text-xs">
        {sourceUrl ? "Fetched from" : "Key"} <span className="select-all font-mono">{sourceUrl ?? key}</span>
      </p>
    </div>
  );
}

const DETAILS = {
  title: "Title",
  key: "Key",
  audience: "Audience",
  products: "Products",
  reviewBy: "Review by",
  downloadable: "Readers may download the original",
};

function Controls({ slug, document, holders }: Shown & { slug: string }): ReactNode {
  const { id, key, synced, title, audience, products, downloadable, retired, reviewBy, version } = document;
  return (
    <>
      <Section title="Details" description="These apply to every edition as soon as you save.">
        <ActionForm
          action={saveDetails.bind(null, slug, id)}
          submit="Save"
          done="Saved"
          edits={{ version, labels: DETAILS }}
        >
          <Field label="Title">
            <Input name="title" required defaultValue={title} />
          </Field>
          {!synced && (
            <Field
              label="Key"
              hint="Optional. If you change it, existing holdings are updated. Holdings that already use the new key get this document too."
            >
              <Input name="key" defaultValue={key === id ? "" : key} autoCapitalize="none" />
            </Field>
          )}
          <AudienceFields audience={audience} products={products}>
            <StillHeld count={holdersOfDocument.bind(null, slug, id)} initial={holders} />
          </AudienceFields>
          <Field label="Review by" hint="After this day the document goes on the to-do list. Answers still use it.">
            <Input type="date" name="reviewBy" defaultValue={reviewBy ?? ""} className="max-w-48" />
          </Field>
          <Choice
            name="downloadable"
            label="Readers may download the original"
            hint="Otherwise they see it only in the viewer."
            defaultChecked={downloadable}
          />
        </ActionForm>
      </Section>
      <Section
        title="Retire"
        description="New answers stop using this document. Old citations still open. You can undo this."
      >
        <div className="flex flex-wrap gap-3">
          <ActionButton action={setRetired.bind(null, slug, id, !retired)}>
            {retired ? "Put back in use" : "Retire document"}
          </ActionButton>
        </div>
      </Section>
      <Section title="Delete" description="Its files, its text and every sentence that cites it are erased for good.">
        <FormDialog
          button={{ children: "Delete document", className: "self-start text-danger!" }}
          title={`Delete ${title}?`}
          description="All its editions are erased, and past answers that cite it will say that the source was deleted. This cannot be undone."
          action={removeDocument.bind(null, slug, id)}
          submit="Delete for good"
          danger
        />
      </Section>
    </>
  );
}
