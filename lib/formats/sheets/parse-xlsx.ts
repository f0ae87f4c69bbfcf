import { posix } from "node:path";
import { childOf, childrenOf, openPackage } from "@/lib/formats/archive/open-package";
import type { Block, Parser } from "@/lib/formats/block";
import { readSmuggled } from "@/lib/formats/hidden/read-smuggled";
import { tidyText } from "@/lib/formats/prose/tidy-text";
import { gridToBlocks } from "@/lib/formats/tables/grid-to-blocks";
import { readCellStyles } from "./read-cell-styles";
import { readSheet } from "./read-sheet";
import { scanXml } from "./scan-xml";

const DEFAULT_NAME =
  /^(?:sheet|tabelle|feuil|hoja|foglio|blad|planilha|folha|arkusz|ark|list|лист|工作表|シート) ?\d*$/i;

export const parseXlsx: Parser = async (bytes, { onProgress }) => {
  const parts = await openPackage(bytes);
  const book = await parts.root("xl/workbook.xml");
  const links = childrenOf(await parts.root("xl/_rels/workbook.xml.rels"));
  const targets = new Map(
    links.map(({ attribs }) => [attribs.Id, posix.resolve("/xl", attribs.Target ?? "").slice(1)]),
  );
  const from1904 = /^(?:1|true)$/.test(childOf(book, "workbookPr")?.attribs.date1904 ?? "");
  const shared = await parts.text("xl/sharedStrings.xml");
  let hidden = readSmuggled(shared);
  const workbook = {
    strings: readStrings(shared),
    styles: readCellStyles(await parts.root("xl/styles.xml"), from1904),
  };

  const visible = childrenOf(childOf(book, "sheets")).filter(({ attribs }) => !/hidden/i.test(attribs.state ?? ""));
  const sheets: { name: string; blocks: Block[] }[] = [];
  for (const [at, { attribs }] of visible.entries()) {
    const name = tidyText(attribs.name ?? "");
    const xml = await parts.text(targets.get(attribs.id) ?? "");
    hidden = hidden.concat(readSmuggled(xml));
    const grid = readSheet(xml, name, workbook);
    if (grid.length > 0) sheets.push({ name, blocks: gridToBlocks(grid, { titleLevel: 1 }) });
    onProgress?.((at + 1) / visible.length);
  }
  const blocks = sheets.flatMap((sheet) =>
    sheets.length === 1 && DEFAULT_NAME.test(sheet.name) ? sheet.blocks : underName(sheet),
  );
  const [opening] = sheets.length === 1 ? (sheets[0]?.blocks ?? []) : [];
  return { title: opening?.kind === "heading" ? opening.text : undefined, blocks, pages: [], hidden };
};

function readStrings(xml: string): string[] {
  const strings: string[] = [];
  scanXml(xml, {
    open: () => undefined,
    close: (name, takeText) => name === "si" && strings.push(tidyText(takeText())),
  });
  return strings;
}

function underName({ name, blocks }: { name: string; blocks: Block[] }): Block[] {
  if (!name || blocks[0]?.text === name) return blocks;
  const lowered = blocks.map((block) => (block.level ? { ...block, level: block.level + 1 } : block));
  return [{ kind: "heading", text: name, lines: [], level: 1 }, ...lowered];
}
