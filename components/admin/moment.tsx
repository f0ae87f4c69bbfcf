import type { ReactNode } from "react";

export function Moment({ at, timeZone }: { at: string | Date; timeZone: string }): ReactNode {
  const date = new Date(at);
  return (
    <time dateTime={date.toISOString()}>
      {date.toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short", timeZone })}
    </time>
  );
}
