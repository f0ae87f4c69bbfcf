import { CircleAlert, CircleCheck, Clock, RefreshCw } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { Delivery } from "@/lib/conversations/handoffs/list-handoffs";

/** The worst first. */
const STATES = [
  { fits: ({ state }: Delivery) => state === "failed", tone: "danger", icon: CircleAlert, label: "Not delivered" },
  { fits: ({ error }: Delivery) => error !== null, tone: "warning", icon: RefreshCw, label: "Trying again" },
  { fits: ({ state }: Delivery) => state === "pending", tone: "neutral", icon: Clock, label: "Sending" },
  { fits: () => true, tone: "success", icon: CircleCheck, label: "Delivered" },
] as const;

/** The state of the delivery that has fared worst, or nothing when there is none. */
export function DeliveryBadge({ deliveries }: { deliveries: Delivery[] }): ReactNode {
  const state = STATES.find(({ fits }) => deliveries.some(fits));
  return (
    state && (
      <Badge tone={state.tone} icon={state.icon} className="shrink-0">
        {state.label}
      </Badge>
    )
  );
}
