import Link from "next/link";
import type { ReactNode } from "react";
import { Moment } from "@/components/admin/moment";
import type { ListedHandoff } from "@/lib/conversations/handoffs/list-handoffs";
import { DeliveryBadge } from "./delivery-badge";

type HandoffListProps = { slug: string; handoffs: ListedHandoff[]; timeZone: string };

export function HandoffList({ slug, handoffs, timeZone }: HandoffListProps): ReactNode {
  return (
    <ul aria-label="Hand-offs" className="divide-y overflow-hidden rounded-xl border">
      {handoffs.map(({ id, reference, name, email, phone, message, lastQuestion, createdAt, deliveries }) => (
        <li key={id} className="relative flex flex-wrap items-center gap-x-4 gap-y-1.5 px-4 py-3 hover:bg-subtle/60">
          <div className="min-w-0 flex-1 basis-72">
            <p className="flex items-baseline gap-2">
              <Link
                href={`/admin/${slug}/handoffs/${id}`}
                prefetch={false}
                className="truncate font-medium after:absolute after:inset-0"
              >
                <bdi>{name ?? email ?? phone}</bdi>
              </Link>
              <span className="shrink-0 text-muted text-xs tabular-nums">{reference}</span>
            </p>
            <p className="mt-0.5 truncate text-muted">
              <bdi>{(message ?? lastQuestion)?.slice(0, 200) ?? "Asked for a person straight away"}</bdi>
            </p>
          </div>
          <DeliveryBadge deliveries={deliveries} />
          <span className="text-muted text-xs">
            <Moment at={createdAt} timeZone={timeZone} />
          </span>
        </li>
      ))}
    </ul>
  );
}
