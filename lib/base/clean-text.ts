const CONTROLS = /(?![\t\n\r])\p{Cc}/gu;
const LONE_SURROGATES = /\p{Cs}/gu;

/** Removes what PostgreSQL refuses to store and nobody means to write: control characters and lone surrogates. */
export function cleanText(text: string): string {
  return text.replace(CONTROLS, "").replace(LONE_SURROGATES, "\ufffd");
}
