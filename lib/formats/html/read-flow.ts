import { type AnyNode, type Element, isTag, isText } from "domhandler";
import { textContent } from "domutils";
import type { Block } from "@/lib/formats/block";
import { endsSentence, isUnspaced } from "@/lib/formats/prose/line-shapes";
import { type Run, runsToBlocks, type Shape } from "@/lib/formats/prose/runs-to-blocks";
import { superscript } from "@/lib/formats/prose/superscript";
import { tidyText } from "@/lib/formats/prose/tidy-text";
import type { Grid } from "@/lib/formats/tables/grid";
import { continuesTable } from "@/lib/formats/tables/grid-to-blocks";
import { cellOf, readTable } from "@/lib/formats/tables/read-table";
import { numberItems } from "./number-items";
import { readGrid } from "./read-grid";
import { isPicture, readPicture } from "./read-picture";
import { BODY_POINTS, isBold, type StyleOf, sizeOf } from "./read-styles";

const BLOCKS = new Set(
  `address article aside blockquote body caption center dd details dir div dl dt fieldset figcaption figure footer form
  h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol p pre section summary table td th tr ul`.split(/\s+/),
);

type Context = {
  shape: Shape;
  bold: boolean;
  size: number;
  listDepth: number;
  nextNumber?: (item: Element) => string;
  preformatted?: boolean;
  inCell?: boolean;
};

/** Reads elements into blocks, in the order and with the numbers that a browser shows. */
export function readFlow(nodes: AnyNode[], styleOf: StyleOf): Block[] {
  return new Flow(styleOf).read(nodes, { shape: { kind: "paragraph" }, bold: false, size: BODY_POINTS, listDepth: 0 });
}

class Flow {
  private readonly styleOf: StyleOf;
  private readonly parts: Block[][] = [];
  private runs: Run[] = [];
  private shape: Shape | undefined;
  /** An item's number or a defined term, which waits for the words that it stands before. */
  private opener: { runs: Run[]; shape: Shape } | undefined;
  private anchor: string | undefined;
  /** The last table, which the next one may continue. */
  private table: { grid: Grid; anchor?: string } | undefined;

  constructor(styleOf: StyleOf) {
    this.styleOf = styleOf;
  }

  read(nodes: AnyNode[], context: Context): Block[] {
    this.walk(nodes, context);
    this.endParagraph();
    this.endOpener();
    this.endTable();
    return this.parts.flat();
  }

  private walk(nodes: AnyNode[], context: Context): void {
    for (const node of nodes) {
      if (isTag(node)) this.element(node, context);
      else if (isText(node)) this.write(context.preformatted ? node.data : unwrap(node.data), context);
    }
  }

  private write(text: string, { shape, bold, size }: Context): void {
    if (!this.shape) {
      if (!tidyText(text)) return;
      this.shape = { ...(shape.kind === "heading" ? shape : (this.opener?.shape ?? shape)) };
      if (this.anchor) this.shape.anchor = this.anchor;
      this.runs = this.opener?.runs ?? [];
      this.opener = this.anchor = undefined;
    }
    this.runs.push({ text, bold, size });
  }

  private endParagraph(): void {
    if (this.shape) this.add(runsToBlocks(this.runs, this.shape));
    this.shape = undefined;
  }

  /** A term without a definition is still text. A number without words is not. */
  private endOpener(): void {
    if (this.opener?.shape.kind === "paragraph")
      this.add(runsToBlocks(this.opener.runs.slice(0, 1), this.opener.shape));
    this.opener = undefined;
  }

  private endTable(): void {
    if (!this.table) return;
    const blocks = readTable(this.table.grid);
    if (blocks[0] && this.table.anchor) blocks[0].anchor ??= this.table.anchor;
    this.parts.push(blocks);
    this.table = undefined;
  }

  private add(blocks: Block[]): void {
    this.endTable();
    this.parts.push(blocks);
  }

  private element(element: Element, outer: Context): void {
    const { name, attribs } = element;
    const style = this.styleOf(element);
    const context = { ...outer, bold: isBold(element, style, outer.bold), size: sizeOf(element, style, outer.size) };
    const level = headingLevel(element);
    const isBlock = BLOCKS.has(name) || level !== undefined || style.display === "block";
    if (isBlock) this.endParagraph();
    this.noteAnchor(attribs.id || (name === "a" ? attribs.name : undefined));
    if ("data-contents" in attribs) context.shape = { ...context.shape, layer: "contents" };

    if (name === "br") this.write("\n", context);
    else if (isPicture(element)) this.write(context.inCell ? ` ${readPicture(element)} ` : "", context);
    else if (name === "sup") this.write(superscript(unwrap(textContent(element))), context);
    else if (name === "table" && !/presentation|none/.test(attribs.role ?? "")) this.tableElement(element, context);
    else if (name === "li") this.item(element, context);
    else if (name === "dt") this.term(element, context);
    else {
      if (level !== undefined) context.shape = { ...context.shape, kind: "heading", level };
      if (name === "summary" && outer.shape.kind !== "heading") context.shape = { kind: "heading" };
      if (name === "pre") context.preformatted = true;
      if (name === "ol" || name === "ul") {
        context.listDepth++;
        context.nextNumber = numberItems(element, style);
      }
      this.walk(element.children, context);
    }
    if (isBlock) this.endParagraph();
    if (name === "dl" || name === "li") this.endOpener();
  }

  private noteAnchor(id: string | undefined): void {
    if (!id) return;
    if (!this.shape) this.anchor = id;
    else if (this.shape.kind === "heading") this.shape.anchor ??= id;
  }

  private item(element: Element, context: Context): void {
    const level = Math.max(1, context.listDepth);
    const number = context.nextNumber?.(element);
    const shape: Shape = { ...context.shape, kind: "item", level };
    this.endOpener();
    this.opener = { shape, runs: number ? [{ text: `${number} `, bold: false, size: context.size }] : [] };
    // An item's later paragraphs belong under it, unless they are the body of a heading in it.
    const headed = element.children.some((child) => isTag(child) && headingLevel(child) !== undefined);
    this.walk(
      element.children,
      headed ? { ...context, listDepth: 0 } : { ...context, shape: { ...shape, level: level + 1 } },
    );
  }

  private term(element: Element, context: Context): void {
    const text = tidyText(
      new Flow(this.styleOf)
        .read(element.children, context)
        .map((block) => block.text)
        .join(" "),
    );
    if (!text) return;
    this.endOpener();
    if (text.endsWith("?")) {
      this.write(text, { ...context, shape: { kind: "heading" } });
      return;
    }
    const runs = [
      { text, bold: true, size: context.size },
      { text: endsSentence(text) ? " " : ": ", bold: false, size: context.size },
    ];
    this.opener = { runs, shape: { kind: "paragraph" } };
  }

  private tableElement(element: Element, context: Context): void {
    const anchor = this.anchor;
    const isStray = (child: AnyNode): boolean =>
      !isTag(child) || !/^(?:t(?:head|body|foot|[rdh])|form)$/.test(child.name);
    const inner: Context = { ...context, shape: { kind: "paragraph" }, listDepth: 0, inCell: true };
    const grid = readGrid(element, (cell, header) => cellOf(new Flow(this.styleOf).read([cell], inner), header));
    this.walk(grid.length > 0 ? element.children.filter(isStray).filter(holdsNoRows) : element.children, context);
    this.endParagraph();
    this.endOpener();
    if (this.table && continuesTable(this.table.grid, grid)) {
      for (const row of grid) this.table.grid.push(row);
    } else {
      this.endTable();
      this.table = { grid, anchor };
    }
    this.anchor = undefined;
  }
}

function holdsNoRows(node: AnyNode): boolean {
  return !isTag(node) || node.name === "table" || (node.name !== "tr" && node.children.every(holdsNoRows));
}

function headingLevel({ name, attribs }: Element): number | undefined {
  if (/^h[1-6]$/.test(name)) return Number(name.charAt(1));
  return attribs.role === "heading" ? Number(/^[1-9]$/.exec(attribs["aria-level"] ?? "")?.[0] ?? 2) : undefined;
}

/** Line ends in the source are spaces, except within Chinese and Japanese. */
function unwrap(text: string): string {
  return text.replace(/\s+/g, (gap, at: number) =>
    gap.includes("\n") && isUnspaced(text.charAt(at - 1)) && isUnspaced(text.charAt(at + gap.length)) ? "" : " ",
  );
}
