import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { FormDialog } from "@/components/admin/form-dialog";
import { Moment } from "@/components/admin/moment";
import type { Outcome } from "@/components/admin/outcome";
import { formatDay } from "@/components/admin/wording";
import { Badge } from "@/components/ui/badge";
import type { ApiKey } from "@/lib/access/api-keys";

type ApiKeyListProps = { keys: ApiKey[]; timeZone: string; revoke: (id: string) => Promise<Outcome> };

export function ApiKeyList({ keys, timeZone, revoke }: ApiKeyListProps): ReactNode {
  if (!keys.length) return <p className="text-muted">This workspace has no keys.</p>;
  return (
    <ul aria-label="API keys" className="divide-y rounded-xl border">
      {keys.map(({ id, name, hint, scopes, createdAt, lastUsedAt }) => (
        <li key={id} className="flex items-center gap-3 py-2.5 pr-2.5 pl-4">
          <KeyRound className="size-4 shrink-0 text-muted" />
          <div className="min-w-0 flex-1">
            <p className="truncate font-medium">{name}</p>
            <p className="text-muted text-xs">
              Ends in <span className="font-mono">{hint}</span> · Created {formatDay(createdAt, timeZone)} ·{" "}
              {lastUsedAt ? (
                <>
                  Last used <Moment at={lastUsedAt} timeZone={timeZone} />
                </>
              ) : (
                "No use recorded"
              )}
            </p>
            <p className="mt-1.5 flex flex-wrap gap-1">
              <span className="sr-only">Scopes: </span>
              {scopes.map((scope) => (
                <Badge key={scope}>{scope}</Badge>
              ))}
            </p>
          </div>
          <FormDialog
            button={{ variant: "ghost", size: "sm", children: "Revoke", "aria-label": `Revoke ${name}` }}
            title={`Revoke ${name}?`}
            description="Requests that use this key are refused from now on."
            action={revoke.bind(null, id)}
            submit="Revoke key"
            danger
          />
        </li>
      ))}
    </ul>
  );
}
