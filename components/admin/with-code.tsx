import type { ReactNode } from "react";

/** A sentence of Fineprint's own, in which a command or a setting stands between backticks. */
export function WithCode({ children }: { children: string }): ReactNode {
  return children.split("`").map((part, at) =>
    at % 2 ? (
      <code key={part} className="text-[0.9em]">
        {part}
      </code>
    ) : (
      part
    ),
  );
}
