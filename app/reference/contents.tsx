import type { ReactNode } from "react";
import { Logo } from "@/components/ui/logo";
import type { Entry } from "./route-entry";

export type Group = { id: string; name: string; entries: Entry[] };

/** A rail that lists every route. On a phone only the groups are left, as a block of links. */
export function Contents({ groups }: { groups: Group[] }): ReactNode {
  return (
    <nav aria-label="Contents" className="px-4 py-4 md:sticky md:top-0 md:h-dvh md:overflow-y-auto md:px-3 md:py-6">
      <p className="md:px-2">
        <Logo />
      </p>
      <ul className="mt-3 flex flex-wrap gap-1.5 md:flex-col md:gap-3">
        {groups.map(({ id, name, entries }) => (
          <li key={id}>
            <a
              href={`#${id}`}
              className="block rounded-lg border bg-panel px-2.5 py-2 font-medium hover:bg-hover md:border-0 md:bg-transparent md:px-2 md:py-1"
            >
              {name}
            </a>
            {entries.length > 0 && (
              <ul className="max-md:hidden">
                {entries.map(({ operation: { operationId, summary } }) => (
                  <li key={operationId}>
                    <a
                      href={`#${operationId}`}
                      className="block rounded-lg px-2 py-1 text-muted hover:bg-hover hover:text-ink"
                    >
                      {summary}
                    </a>
                  </li>
                ))}
              </ul>
            )}
          </li>
        ))}
      </ul>
    </nav>
  );
}
