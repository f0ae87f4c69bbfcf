/** A paragraph, or a list of points under the paragraph before it. */
export type Prose = (string | string[])[];

export type Block =
  | { kind: "section"; number?: string; title: string }
  | { kind: "text"; prose: Prose }
  | { kind: "clause"; number: string; title: string; prose: Prose }
  | { kind: "steps"; steps: string[] }
  | { kind: "cover"; rows: CoverRow[] }
  | { kind: "table"; widths: number[]; header: string[]; rows: string[][] }
  | { kind: "banner"; title: string; lines: string[]; height: number }
  | { kind: "notice"; text: string }
  | { kind: "contents" };

export type CoverRow = { number: string; title: string; covered: Prose; notCovered: Prose };

/** A document as its pages. They are set out one by one, so that both editions keep a clause on the same page. */
export type Booklet = { file: string; title: string; runningTitle: string; date: string; pages: Block[][] };

export const business = "Example Home & Appliance";

export const fictionNotice: Block = {
  kind: "notice",
  text: `This is a fictional sample. ${business} does not exist, and this document gives no insurance or advice.`,
};
