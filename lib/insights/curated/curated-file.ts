const asText = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** The file that a curated answer's edition is read from. Each line is a paragraph, and nothing in it is markup. */
export function curatedFile(text: string): Uint8Array {
  const lines = text.split("\n").filter((line) => line.trim());
  const body = lines.map((line) => {
    const item = /^\s*[-•]\s+(\S.*)$/.exec(line)?.[1];
    return item ? `<ul><li>${asText(item)}</li></ul>` : `<p>${asText(line)}</p>`;
  });
  const list = body.join("\n").replaceAll("</ul>\n<ul>", "\n");
  return Buffer.from(`<!doctype html>\n<meta charset="utf-8">\n<main>\n${list}\n</main>\n`);
}
