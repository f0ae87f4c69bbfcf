import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { Moment } from "@/components/admin/moment";
import type { Outcome } from "@/components/admin/outcome";
import { countOf, languageName } from "@/components/admin/wording";
import type { HandoffCase } from "@/lib/conversations/handoffs/manage-handoff";
import { DeliveryBadge } from "./delivery-badge";

const link = "text-accent hover:underline";

export function ContactCard({ handoff: { email, phone, customerId, language } }: { handoff: HandoffCase }): ReactNode {
  const facts = {
    Email: email && (
      <a href={`mailto:${email.split("@").map(encodeURIComponent).join("@")}`} className={link}>
        {email}
      </a>
    ),
    Phone: phone && (
      <a href={`tel:${phone.replace(/\(0\)|[a-z#].*|[^+\p{Nd}]/giu, "")}`} className={link}>
        {phone}
      </a>
    ),
    "Signed in as": customerId ?? "Nobody. This is a visitor.",
    Language: language && languageName(language.replace(/[-_].*/, "")),
  };
  return (
    <section className="rounded-xl border p-4">
      <h2 className="font-semibold">Contact</h2>
      <dl className="wrap-anywhere mt-3 flex flex-col gap-2.5">
        {Object.entries(facts).map(
          ([label, value]) =>
            value && (
              <div key={label}>
                <dt className="text-muted text-xs">{label}</dt>
                <dd>{value}</dd>
              </div>
            ),
        )}
      </dl>
      <p className="mt-3 text-muted text-xs">The name, email and phone are as they were typed, and are not verified.</p>
    </section>
  );
}

type DeliveryCardProps = { handoff: HandoffCase; timeZone: string; send: () => Promise<Outcome> };

export function DeliveryCard({ handoff: { deliveries }, timeZone, send }: DeliveryCardProps): ReactNode {
  return (
    <section className="flex flex-col gap-3 rounded-xl border p-4">
      <h2 className="font-semibold">Help desk</h2>
      {deliveries.length ? (
        <ul aria-label="Deliveries" className="wrap-anywhere flex flex-col gap-3">
          {deliveries.map((delivery) => {
            const { id, to, mailTo, error, attempts, attemptedAt, nextAttemptAt } = delivery;
            return (
              <li key={id}>
                <div className="flex items-center justify-between gap-2">
                  <span className="text-muted text-xs">{mailTo ? "Mail" : "Webhook"}</span>
                  <DeliveryBadge deliveries={[delivery]} />
                </div>
                <p>{to}</p>
                <p className="mt-0.5 text-muted text-xs">
                  {error
                    ? `${error} ${countOf(attempts, "attempt")}. `
                    : !nextAttemptAt && attemptedAt && <Moment at={attemptedAt} timeZone={timeZone} />}
                  {error && nextAttemptAt && (
                    <>
                      Next: <Moment at={nextAttemptAt} timeZone={timeZone} />
                    </>
                  )}
                </p>
              </li>
            );
          })}
        </ul>
      ) : (
        <p className="text-muted">It has not been sent to a mailbox or a webhook.</p>
      )}
      <ActionButton size="sm" className="self-start" action={send}>
        {deliveries.length ? "Send again" : "Send now"}
      </ActionButton>
    </section>
  );
}
