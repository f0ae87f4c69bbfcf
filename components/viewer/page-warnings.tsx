import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import type { Page } from "@/lib/formats/block";

const WARNINGS = [
  ["little-text", "Little text was found on"],
  ["poor-ocr", "Text recognition was poor on"],
] as const;

export function PageWarnings({ pages, onPage }: { pages: Page[]; onPage: (page: number) => void }): ReactNode {
  const found = WARNINGS.map(([warning, sentence]) => ({
    sentence,
    numbers: pages.flatMap((page, index) => (page.warning === warning ? [index + 1] : [])),
  })).filter(({ numbers }) => numbers.length > 0);
  if (!found.length) return null;
  return (
    <Notice tone="warning" className="max-h-32 shrink-0 overflow-y-auto rounded-none! text-xs leading-6">
      {found.map(({ sentence, numbers }) => (
        <p key={sentence}>
          {sentence} {numbers.length > 1 ? "pages" : "page"}{" "}
          {numbers.map((number) => (
            <button
              key={number}
              type="button"
              aria-label={`Page ${number}`}
              onClick={() => onPage(number)}
              className="min-w-6 px-1 font-medium tabular-nums underline underline-offset-2"
            >
              {number}
            </button>
          ))}
        </p>
      ))}
      <p>Answers may miss what is printed there.</p>
    </Notice>
  );
}
