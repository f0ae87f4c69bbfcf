import { Globe, Lock, type LucideIcon, User, Users } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";

const MOST_SHOWN = 2;

function describe(audience: string): [LucideIcon, string] {
  if (audience === "public") return [Globe, "Public"];
  if (audience === "customers") return [Users, "Customers"];
  if (audience === "staff") return [Lock, "Staff"];
  const name = audience.slice(audience.indexOf(":") + 1);
  return audience.startsWith("group:") ? [Users, `Group: ${name}`] : [User, `Customer: ${name}`];
}

/** The widest audience comes first, so that it is never the one left off. */
export function AudienceBadges({ audience, all }: { audience: string[]; all?: boolean }): ReactNode {
  const rank = (each: string): number => ["customers", "public"].indexOf(each);
  const shown = audience.toSorted((a, b) => rank(b) - rank(a)).slice(0, all ? undefined : MOST_SHOWN);
  return (
    <span className="flex min-w-0 flex-wrap gap-1">
      {shown.map((each) => {
        const [icon, words] = describe(each);
        return (
          <Badge key={each} icon={icon}>
            {words}
          </Badge>
        );
      })}
      {audience.length > shown.length && <Badge>{audience.length - shown.length} more</Badge>}
    </span>
  );
}
