import { readStance } from "@/lib/clauses/read-stance";
import type { Excerpt, Passage } from "@/lib/search/passage";

/**
 * A passage as the rules and the judge read it. Each list stands under its lead-in, and says so when only the page's
 * layout marked it as not covered. Printed numbers are left out, so that "4." cannot vouch for "4 days".
 */
export function wordingOf({ excerpts }: Passage): string {
  return excerpts
    .map((excerpt, at) => {
      const [leadIn, before] = [leadInOf(excerpt), excerpts[at - 1]];
      const words = bodyOf(excerpt);
      const lines = leadIn ? words.replace(/^(?=.)/gm, "- ") : words;
      if (before && leadIn === leadInOf(before)) return lines;
      return leadIn ? `\n${leadIn}\n${lines}` : `\n${lines}`;
    })
    .join("\n")
    .trim();
}

/** The headings that say what a passage is about. */
export function headingsOf({ excerpts: [first] }: Passage): string {
  return first?.clause.path.slice(-2).join(" > ") ?? "";
}

function leadInOf({ clause: { leadIn, stance } }: Excerpt): string {
  const isUnsaid = stance === "excluded" && readStance(leadIn ?? "") !== "excluded";
  return [isUnsaid && "Not covered:", leadIn].filter(Boolean).join("\n");
}

function bodyOf({ clause, start, end }: Excerpt): string {
  const body = clause.bodyStart < end ? clause.text.slice(Math.max(start, clause.bodyStart), end) : "";
  return [clause.heading, body].filter(Boolean).join("\n") || clause.text.slice(start, end);
}
