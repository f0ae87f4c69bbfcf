import Link from "next/link";
import type { ReactNode } from "react";
import { decideApproval, removeConversation, saveOwnName, sendAgain, steer } from "@/app/admin/[slug]/inbox/actions";
import { orNotFound } from "@/app/admin/or-not-found";
import { requireMember } from "@/app/auth";
import { FormDialog } from "@/components/admin/forms/form-dialog";
import { ActionFacts } from "@/components/admin/inbox/action-facts";
import { CustomerFacts } from "@/components/admin/inbox/customer-facts";
import { OpenConversation } from "@/components/admin/inbox/open-conversation";
import { OwnName } from "@/components/admin/inbox/own-name";
import { RequestFacts } from "@/components/admin/inbox/request-facts";
import { LINK } from "@/components/admin/text/link-classes";
import { todayIn } from "@/lib/access/readers/reader";
import { hasRole } from "@/lib/access/scopes";
import { ownName } from "@/lib/conversations/inbox/presence";
import { readContext } from "@/lib/conversations/inbox/read-context";
import { readThread } from "@/lib/conversations/inbox/read-thread";
import { readSettings } from "@/lib/workspaces/settings";

type Props = { params: Promise<{ slug: string; id: string }> };

export default async function InboxConversationPage({ params }: Props): Promise<ReactNode> {
  const { slug, id } = await params;
  const member = await requireMember(slug);
  const drawn = await readThread(member, id).catch(orNotFound);
  const [context, { timeZone }, name] = await Promise.all([
    readContext(member, drawn.row),
    readSettings(member),
    ownName(member),
  ]);
  const { request, isHeld } = context;
  const isEditor = hasRole(member, "editor");
  return (
    <OpenConversation
      key={id}
      {...{ slug, timeZone, drawn }}
      userId={member.userId}
      canCurate={isEditor}
      steer={steer.bind(null, slug, id)}
      decide={decideApproval.bind(null, slug)}
      naming={name === null && <OwnName name={name} save={saveOwnName.bind(null, slug)} className="lg:hidden" />}
    >
      <ActionFacts actions={context.actions} timeZone={timeZone} />
      <CustomerFacts slug={slug} context={context} timeZone={timeZone} today={todayIn(timeZone)} />
      {request && <RequestFacts request={request} timeZone={timeZone} send={sendAgain.bind(null, slug, request.id)} />}
      <div className="flex flex-col items-start gap-3">
        {isHeld && <p>It is on hold, so it cannot be erased.</p>}
        <Link href={`/admin/${slug}/conversations/${id}`} prefetch={false} className={LINK}>
          Answer records and legal hold
        </Link>
        {isEditor && !isHeld && (
          <FormDialog
            button={{ size: "sm", children: "Erase" }}
            title="Erase this conversation?"
            description="The whole conversation is deleted for good, with its notes, files and contact details. For a visitor, their other conversations are deleted too. What your help desk has received stays there."
            action={removeConversation.bind(null, slug, id)}
            submit="Erase"
            danger
          />
        )}
      </div>
    </OpenConversation>
  );
}
