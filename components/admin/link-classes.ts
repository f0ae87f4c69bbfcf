/** A link within a line of the console's text. */
export const LINK = "rounded font-medium underline decoration-line-strong underline-offset-3 hover:decoration-ink";
