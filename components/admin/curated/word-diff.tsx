import { Fragment, type ReactNode } from "react";
import type { DiffPart } from "@/lib/clauses/compare/diff-words";

/** The words that went are struck through, and those that came are underlined. */
export function WordDiff({ parts }: { parts: DiffPart[] }): ReactNode {
  let offset = 0;
  return parts.map(({ kind, text }) => {
    offset += text.length;
    if (kind === "same") return <Fragment key={offset}>{text}</Fragment>;
    const [Mark, classes] =
      kind === "added"
        ? (["ins", "bg-success-soft text-success"] as const)
        : (["del", "bg-danger-soft text-danger"] as const);
    return (
      <Mark key={offset} className={classes}>
        <span className="sr-only">{`[${kind}: `}</span>
        {text}
        <span className="sr-only">]</span>
      </Mark>
    );
  });
}
