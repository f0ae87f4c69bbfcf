import type { ReactNode } from "react";

type Props = { children: string; codeClassName?: string };

/** A sentence of Fineprint's own, in which a command or a setting stands between backticks. */
export function WithCode({ children, codeClassName = "text-[0.9em]" }: Props): ReactNode {
  return children.split("`").map((part, at) =>
    at % 2 ? (
      // biome-ignore lint/suspicious/noArrayIndexKey: the parts of a fixed text never move.
      <code key={at} className={codeClassName}>
        {part}
      </code>
    ) : (
      part
    ),
  );
}
