import { CircleUserRound } from "lucide-react";
import type { ReactNode } from "react";
import { useWording } from "./use-wording";

/** Says whose documents answer, so that nobody takes another person's cover for their own. */
export function IdentityBar({ name, onSignOut }: { name: string | null; onSignOut?: () => void }): ReactNode {
  const { identity } = useWording();
  return (
    <div className="flex h-8 shrink-0 items-center gap-1.5 border-b bg-subtle/60 px-4 text-muted text-xs">
      <CircleUserRound className="size-3.5 shrink-0" />
      <p className="min-w-0 flex-1 truncate">{identity.signedIn(name)}</p>
      {onSignOut && (
        <button type="button" onClick={onSignOut} className="h-7 rounded-md font-medium text-accent hover:underline">
          {identity.signOut}
        </button>
      )}
    </div>
  );
}
