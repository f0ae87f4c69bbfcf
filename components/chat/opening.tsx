import { CloudOff, LockKeyhole } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Skeleton } from "@/components/ui/skeleton";
import { detailsOf, explain } from "./request";
import { useWording } from "./use-wording";

type OpeningProps = { needsIdentity: boolean; error: unknown; onRetry: () => void };

/** What stands in the conversation's place until there is a session. */
export function Opening({ needsIdentity, error, onRetry }: OpeningProps): ReactNode {
  const wording = useWording();
  if (needsIdentity || detailsOf(error).reason === "identity_required") {
    return (
      <EmptyState icon={LockKeyhole} title={wording.identity.required} className="my-auto">
        {wording.errors.reasons.identity_required}
      </EmptyState>
    );
  }
  if (error) {
    const retry = <Button onClick={onRetry}>{wording.retry}</Button>;
    return (
      <div role="alert" className="my-auto">
        <EmptyState icon={CloudOff} title={wording.chat.unavailable} action={retry}>
          {explain(error, wording)}
        </EmptyState>
      </div>
    );
  }
  return (
    <div
      role="status"
      aria-label={wording.loading}
      className="mx-auto flex w-full max-w-2xl flex-1 flex-col px-4 pb-8.5 sm:px-6"
    >
      <div className="my-auto space-y-3">
        <Skeleton className="h-7 w-48" />
        <Skeleton className="h-4 w-3/4" />
        <Skeleton className="h-4 w-1/3" />
      </div>
      <Skeleton className="h-21 rounded-2xl!" />
    </div>
  );
}
