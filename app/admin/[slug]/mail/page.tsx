import type { Metadata } from "next";
import Link from "next/link";
import type { ReactNode } from "react";
import { requireMember } from "@/app/auth";
import { MailServerForm } from "@/components/admin/mail/mail-server-form";
import { NotAllowed } from "@/components/admin/shell/not-allowed";
import { PageHeader } from "@/components/admin/shell/page-header";
import { Section } from "@/components/admin/shell/section";
import { LINK } from "@/components/admin/text/link-classes";
import { Notice } from "@/components/ui/notice";
import { describeAccount } from "@/lib/access/accounts/account";
import { hasRole } from "@/lib/access/scopes";
import { config } from "@/lib/base/config";
import { hasOperatorMail } from "@/lib/platform/send-mail";
import { describeMailServer } from "@/lib/workspaces/mail-server";
import { removeMail, saveMail, sendTestMail } from "./actions";

export const metadata: Metadata = { title: "Mail" };

export default async function MailPage({ params }: { params: Promise<{ slug: string }> }): Promise<ReactNode> {
  const { slug } = await params;
  const member = await requireMember(slug);
  if (!hasRole(member, "owner")) {
    return (
      <NotAllowed title="Mail is set up by owners">
        Ask one of them to set it up, so that hand-offs and unseen replies are mailed.
      </NotAllowed>
    );
  }
  const [{ own, version }, { email }] = await Promise.all([
    describeMailServer(member),
    describeAccount(member.userId ?? undefined),
  ]);
  const withoutOwn = hasOperatorMail()
    ? "Mail goes through the server’s default, from its sender address."
    : "No mail is sent.";
  const link = (path: string, text: string): ReactNode => (
    <Link href={`/admin/${slug}/${path}`} prefetch={false} className={LINK}>
      {text}
    </Link>
  );
  return (
    <>
      <PageHeader title="Mail" description="Send hand-offs, replies and invitations from your own address." />
      <Section
        title="Your mail server"
        description="Your mail provider lists these details under “SMTP” or “outgoing mail”."
      >
        {own?.password === "lost" ? (
          <Notice tone="warning">No mail is sent, because the stored password cannot be read. Type it again.</Notice>
        ) : (
          <p className="wrap-anywhere text-muted">
            {own ? `Mail is sent from ${own.senderAddress}, through ${own.host}.` : `None is set up. ${withoutOwn}`}
          </p>
        )}
        {!config().FINEPRINT_PUBLIC_URL && (
          <Notice tone="warning">
            Fineprint does not know its public address yet, so customers are not mailed, and links in other mail work
            only on the server itself. Ask whoever runs Fineprint to set that address. Once mail is set up,{" "}
            {link("status", "Status")} names the setting.
          </Notice>
        )}
        <MailServerForm
          stored={own}
          version={version}
          email={email}
          afterRemoval={withoutOwn}
          save={saveMail.bind(null, slug)}
          test={sendTestMail.bind(null, slug)}
          remove={removeMail.bind(null, slug)}
        />
      </Section>
      <Section
        title="What is mailed"
        description="Password resets are not sent this way. Whoever runs Fineprint handles those."
      >
        <ul className="flex list-disc flex-col gap-1.5 pl-5">
          <li>Each hand-off, to the mailbox that you name under {link("assistant/hand-offs", "Hand-offs")}.</li>
          <li>Your team’s replies, to a customer who has left the chat.</li>
          <li>Invitations to {link("team", "your team")}.</li>
        </ul>
      </Section>
    </>
  );
}
