import { formatShare } from "@/components/admin/wording";
import type { Days } from "@/lib/insights/usage/period";
import type { Figures } from "@/lib/insights/usage/report-usage";

export type Measure = keyof Figures;

/** In the order of the table's columns. Colours are the theme's, so they follow light and dark. */
export const MEASURES: Record<Measure, { label: string; colour: string }> = {
  questions: { label: "Questions", colour: "var(--color-accent)" },
  answered: { label: "Answered", colour: "var(--color-accent)" },
  unanswered: { label: "Unanswered", colour: "var(--color-chart-second)" },
  other: { label: "Asked back or diverted", colour: "var(--color-chart-rest)" },
  answeredShare: { label: "Answered share", colour: "var(--color-accent)" },
  handoffs: { label: "Hand-offs", colour: "var(--color-accent)" },
  up: { label: "Thumbs up", colour: "var(--color-accent)" },
  down: { label: "Thumbs down", colour: "var(--color-chart-second)" },
  withheld: { label: "Withheld sentences", colour: "var(--color-accent)" },
  tokens: { label: "Tokens", colour: "var(--color-accent)" },
};

const FORMATS = {
  whole: new Intl.NumberFormat("en"),
  compact: new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 }),
  days: new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" }),
};

export function formatFigure(measure: Measure, value: number | null, length: "whole" | "compact" = "whole"): string {
  if (value === null) return "–";
  return measure === "answeredShare" ? formatShare(value) : FORMATS[length].format(value);
}

export function formatDays({ from, to }: Days): string {
  return FORMATS.days.formatRange(new Date(from), new Date(to));
}
