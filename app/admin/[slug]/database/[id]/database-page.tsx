import { Lock } from "lucide-react";
import Link from "next/link";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { openOrCloseDatabase } from "@/app/admin/[slug]/database/actions";
import { requireMember } from "@/app/auth";
import { FormDialog } from "@/components/admin/forms/form-dialog";
import { LinkTabs } from "@/components/admin/shell/link-tabs";
import { PageHeader } from "@/components/admin/shell/page-header";
import { LINK } from "@/components/admin/text/link-classes";
import { EmptyState } from "@/components/ui/empty-state";
import { hasRole, type Member } from "@/lib/access/scopes";
import { listDatabases } from "@/lib/database-questions/databases";

export type Params = Promise<{ slug: string; id: string }>;
export type DatabaseVisit = { member: Member; slug: string; id: string; mayEdit: boolean };

const TABS = { "": "Question", "/tables": "Tables and notes", "/examples": "Examples" };

/** The header and tabs of a database's pages. `draw` is called only if the database is open to staff questions. */
export async function databasePage(
  params: Params,
  tab: keyof typeof TABS,
  draw: (viewer: DatabaseVisit) => Promise<ReactNode>,
): Promise<ReactNode> {
  const { slug, id } = await params;
  const member = await requireMember(slug);
  const databases = await listDatabases(member);
  const { name, isOpen } = databases.find((each) => each.id === id) ?? notFound();
  const mayEdit = hasRole(member, "editor");
  const home = `/admin/${slug}/database`;
  const others = databases.filter((each) => each.id !== id);
  const description = (
    <>
      Questions about <bdi className="font-medium text-ink">{name}</bdi>, for your team only.
      {others.length > 0 && " Switch to"}
      {others.map((other, at) => (
        <span key={other.id}>
          {" "}
          <Link href={`${home}/${other.id}`} className={LINK}>
            <bdi>{other.name}</bdi>
          </Link>
          {at === others.length - 1 ? "." : ","}
        </span>
      ))}
    </>
  );
  const tabs = Object.entries(TABS).map(([path, label]) => ({
    href: `${home}/${id}${path}`,
    label,
    current: path === tab,
  }));
  const toggle = mayEdit && (
    <FormDialog
      button={isOpen ? { children: "Close to staff" } : { variant: "primary", children: "Open to staff" }}
      title={isOpen ? "Close to staff questions?" : "Open to staff questions?"}
      description={
        isOpen
          ? "Nobody can ask it until it is opened again. Its notes and examples are kept, and its look-ups go on working."
          : "Every member, and every API key with the scope “database”, can then read everything that the database role can read. The AI model is sent table and column names, notes and examples, and never a row."
      }
      action={openOrCloseDatabase.bind(null, slug, id, !isOpen)}
      submit={isOpen ? "Close it" : "Check the role and open"}
    />
  );
  return (
    <>
      <PageHeader title="Ask a database" description={description}>
        {isOpen && toggle}
      </PageHeader>
      {isOpen ? (
        <>
          <LinkTabs label="Database" tabs={tabs} />
          {await draw({ member, slug, id, mayEdit })}
        </>
      ) : (
        <EmptyState icon={Lock} title="Closed to staff questions" action={toggle} framed>
          You can open it to staff if its database role is read-only. Customers can never query it.
        </EmptyState>
      )}
    </>
  );
}
