import { findOne, textContent } from "domutils";
import { AppError } from "@/lib/base/errors";
import type { Parser } from "@/lib/formats/block";
import { chooseTitle } from "@/lib/formats/prose/choose-title";
import { markHeadings } from "@/lib/formats/prose/mark-headings";
import { decodeText } from "@/lib/formats/text/decode-text";
import { dropUnseen } from "./drop-unseen";
import { findContent } from "./find-content";
import { hiddenInContent } from "./hidden-in-content";
import { parseDom } from "./parse-dom";
import { readFlow } from "./read-flow";
import { readStyles } from "./read-styles";

export const parseHtml: Parser = async (bytes) => {
  const document = parseDom(decodeText(bytes, declaredCharset(bytes)));
  const titleElement = findOne(({ name }) => name === "title" || name === "svg", document.children);
  const declared = chooseTitle(titleElement?.name === "title" ? textContent(titleElement) : undefined);
  const styleOf = readStyles(document);
  const unseen = dropUnseen(document, styleOf);
  const content = findContent(document);
  const blocks = markHeadings(readFlow(content, styleOf));
  if (blocks.length === 0) {
    throw new AppError(
      "unreadable_file",
      "The page has no readable text. If scripts build it, print it as PDF and upload that.",
    );
  }
  const heading = blocks.slice(0, 5).find(({ kind, level }) => kind === "heading" && level === 1)?.text;
  // "Returns | Acme Help" is the page's heading with the site's name added.
  const title = heading && declared?.includes(heading) ? heading : chooseTitle(declared, heading);
  return { title, blocks, pages: [], hidden: hiddenInContent(unseen, content) };
};

function declaredCharset(bytes: Uint8Array): string | undefined {
  const head = Buffer.from(bytes.subarray(0, 4096)).toString("latin1");
  return /<(?:meta[^<>]+charset|\?xml[^<>]+encoding)\s*=\s*["']?([\w-]+)/i.exec(head)?.[1];
}
