// The private-use characters are the ticks and crosses of the Wingdings font.
const TICK = /^[✓✔☑✅√🗸🗹\uf0fc\uf0fe]\ufe0f?(?=$| |[*¹²³£$€])/u;
const CROSS = /^(?:[✗✘☒❌❎🗙🗴🗶\uf0fb\uf0fd]\ufe0f?(?=$| |[*¹²³])|[×✕✖]\ufe0f?$)/u;

/** A cell's text with its tick or cross as a word. */
export function readMark(text: string): string {
  const [mark, word] = TICK.test(text) ? [TICK, "Yes"] : [CROSS, "No"];
  return mark.test(text) ? `${word} ${text.replace(mark, "").trim()}`.trim() : text;
}
