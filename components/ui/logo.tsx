import type { ReactNode } from "react";

export function Logo(): ReactNode {
  return (
    <span className="inline-flex items-center gap-2 font-semibold text-answer tracking-tight">
      <svg viewBox="0 0 32 32" aria-hidden="true" className="size-6 rounded-md ring-1 ring-line">
        <rect width="32" height="32" rx="8" fill="#18181b" />
        <path d="M9 9.5h14M9 22.5h8" stroke="#fff" strokeWidth="2" strokeLinecap="round" />
        <rect x="7" y="13.5" width="18" height="5" rx="1.5" className="fill-highlighter" />
      </svg>
      Fineprint
    </span>
  );
}
