/** One line of the status page. Whatever is wrong comes with what to do about it. */
export type Part = { name: string; summary: string } & (
  | { state: "working" | "waiting" | "off"; remedy?: string }
  | { state: "fault"; remedy: string }
);
