import type { ReactNode } from "react";
import { FigureTable } from "@/components/admin/lists/figure-table";

/** From docs/benchmarks.md, "Conversations". */
const FIGURES: [string, string, string][] = [
  ["Replies fit to send as they stand", "49%", "93%"],
  ["Replies that could mislead", "9%", "0%"],
  ["Answerable questions that get an answer", "82%", "100%"],
  ["Open questions that are rightly declined", "57%", "93%"],
];

/** Explains what an AI model would add. Shown to a workspace that has none. */
export function WhatItAdds(): ReactNode {
  return (
    <div className="space-y-3">
      <p>
        Without a model, customers get the closest wording, quoted. It is often not the deciding clause, above all when
        they use their own words. A model understands a story or a follow-up, and answers yes or no in about two checked
        sentences.
      </p>
      <FigureTable headings={["In our test", "Without", "With a large model"]} rows={FIGURES} />
      <p className="text-muted text-xs">
        From 28 conversations about real policies and manuals, graded by a model. Fineprint was tuned with them in view,
        so expect less. Your own model may differ.
      </p>
    </div>
  );
}
