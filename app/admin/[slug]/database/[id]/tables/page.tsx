import { Pencil } from "lucide-react";
import type { Metadata } from "next";
import Link from "next/link";
import type { ReactNode } from "react";
import { type DatabaseVisit, databasePage, type Params } from "@/app/admin/[slug]/database/[id]/database-page";
import { writeDatabaseNote } from "@/app/admin/[slug]/database/actions";
import { addressWith, pickQuery, type SearchParams } from "@/app/admin/list-query";
import { FormDialog } from "@/components/admin/forms/form-dialog";
import { BackLink } from "@/components/admin/shell/back-link";
import { LINK } from "@/components/admin/text/link-classes";
import { EmptyNote } from "@/components/ui/empty-state";
import { Field, Textarea } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { isAppError } from "@/lib/base/errors";
import { describeDatabase, noteVersion } from "@/lib/database-questions/notes";

export const metadata: Metadata = { title: "Tables and notes" };

const LIST = "mt-3 divide-y rounded-xl border";

type Props = { params: Params; searchParams: Promise<SearchParams> };

export default function TablesPage({ params, searchParams }: Props): Promise<ReactNode> {
  return databasePage(params, "/tables", async (viewer) => {
    const described = await describeDatabase(viewer.member, viewer.id).catch((error: unknown) => {
      if (isAppError(error)) return error.message;
      throw error;
    });
    if (typeof described === "string") return <Notice tone="danger">{described}</Notice>;
    const path = `/admin/${viewer.slug}/database/${viewer.id}/tables`;
    const wanted = pickQuery(await searchParams, ["table"]).table;
    const table = described.tables.find(({ name }) => name === wanted);
    if (table)
      return (
        <>
          <BackLink href={path}>All tables</BackLink>
          <ul aria-label={table.name} className={LIST}>
            <NoteRow viewer={viewer} table={table.name} note={table.note} comment={table.comment}>
              <h2 className="font-semibold">{table.name}</h2>
            </NoteRow>
            {table.columns.map(({ name, type, values, note, comment }) => (
              <NoteRow key={name} viewer={viewer} table={table.name} column={name} note={note} comment={comment}>
                <span className="font-medium">{name}</span>{" "}
                <span className="ml-1 text-muted text-xs">{values?.join(", ") ?? type}</span>
              </NoteRow>
            ))}
          </ul>
        </>
      );
    return (
      <>
        <p className="text-muted">
          What the role can read. Notes tell the AI model what your names, codes and business terms mean.
        </p>
        <ul aria-label="Tables" className={LIST}>
          <NoteRow viewer={viewer} note={described.note}>
            <span className="font-medium">The whole database</span>{" "}
            <span className="ml-1 text-muted text-xs">sent with every question</span>
          </NoteRow>
          {described.tables.map(({ name, isView, columns, note, comment }) => (
            <NoteRow key={name} viewer={viewer} table={name} note={note} comment={comment}>
              <Link href={addressWith(path, { table: name })} prefetch={false} className={LINK}>
                {name}
              </Link>{" "}
              <span className="ml-1 text-muted text-xs">
                {isView && "view, "}
                {columns.length} {columns.length === 1 ? "column" : "columns"}
              </span>
            </NoteRow>
          ))}
        </ul>
        {!described.tables.length && (
          <div className="mt-3">
            <EmptyNote>The role can read no table. Grant it SELECT on those that staff may ask about.</EmptyNote>
          </div>
        )}
      </>
    );
  });
}

type NoteRowProps = {
  viewer: DatabaseVisit;
  table?: string;
  column?: string;
  note: string | undefined;
  comment?: string | null;
  children: ReactNode;
};

function NoteRow({ viewer, table = "", column = "", note, comment, children }: NoteRowProps): ReactNode {
  const title = `Note on ${column || table || "the whole database"}`;
  return (
    <li className="flex min-h-11 items-center justify-between gap-3 py-1.5 pr-2 pl-4">
      <div className="wrap-anywhere min-w-0 py-1">
        <div>{children}</div>
        {comment && (
          <p dir="auto" className="mt-0.5 text-muted">
            {comment}
          </p>
        )}
        {note && (
          <p dir="auto" className="mt-0.5 whitespace-pre-line">
            {note}
          </p>
        )}
      </div>
      {viewer.mayEdit && (
        <FormDialog
          button={{ variant: "ghost", size: "icon", "aria-label": title, children: <Pencil /> }}
          title={title}
          description="Say what a colleague would need to know, such as a unit, a code, or what you count as a sale."
          action={writeDatabaseNote.bind(null, viewer.slug, viewer.id, table, column)}
          edits={{ version: noteVersion(note), labels: { text: "Note" } }}
          submit="Save note"
        >
          <Field label="Note" hint="It is sent to the AI model. Empty it to remove it.">
            <Textarea name="text" dir="auto" defaultValue={note} />
          </Field>
        </FormDialog>
      )}
    </li>
  );
}
