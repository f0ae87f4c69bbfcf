/** One line of the status page. Whatever is wrong comes with what to do about it. "set up" is not known to work. */
export type Part = { name: string; summary: string } & (
  | { state: "working" | "set up" | "waiting" | "off"; remedy?: string }
  | { state: "fault"; remedy: string }
);
