import { buffer } from "node:stream/consumers";
import PDFDocument from "pdfkit";
import { type Block, type Booklet, business, type CoverRow, type Prose } from "./booklet";

type Pdf = PDFKit.PDFDocument;
type Style = { font: string; size: number; colour: string };

const colours = {
  ink: "#1f2933",
  brand: "#12404f",
  grey: "#5c6b73",
  rule: "#c9d3d8",
  wash: "#f0f5f6",
  yes: "#1b6b55",
  no: "#9a3f35",
};
const styles = {
  body: { font: "Helvetica", size: 11, colour: colours.ink },
  strong: { font: "Helvetica-Bold", size: 11, colour: colours.ink },
  clause: { font: "Helvetica-Bold", size: 12, colour: colours.brand },
  section: { font: "Times-Bold", size: 22, colour: colours.brand },
  small: { font: "Helvetica", size: 8, colour: colours.grey },
  reversed: { font: "Helvetica-Bold", size: 11, colour: "white" },
} satisfies Record<string, Style>;
const page = { width: 595, height: 842, left: 54, top: 78, bottom: 785 };
const width = page.width - 2 * page.left;
const indent = 34;
const padding = 10;

/** Sets a booklet as an A4 PDF. The same booklet always gives the same bytes. */
export function drawBooklet(booklet: Booklet): Promise<Buffer> {
  const info = { Title: booklet.title, Author: business, CreationDate: new Date(booklet.date) };
  // Compressed bytes differ between versions of Node.
  const pdf = new PDFDocument({ autoFirstPage: false, compress: false, info, lang: "en-GB" });
  for (const [at, blocks] of booklet.pages.entries()) {
    pdf.addPage({ size: [page.width, page.height], margin: 0 });
    if (at > 0) drawRunningText(pdf, booklet, at + 1);
    const end = blocks.reduce((y, block) => drawBlock(pdf, booklet, block, y), page.top);
    if (end > page.bottom) throw new Error(`Page ${at + 1} of ${booklet.file} is too full.`);
  }
  pdf.end();
  return buffer(pdf);
}

/** Each drawing function takes the height at which to start, and returns the height at which it ended. */
function drawBlock(pdf: Pdf, booklet: Booklet, block: Block, y: number): number {
  switch (block.kind) {
    case "banner":
      return drawBanner(pdf, block.title, block.lines, block.height);
    case "notice":
      pdf.roundedRect(page.left, y, width, 30, 4).fill(colours.wash);
      write(pdf, block.text, { ...styles.body, size: 8.5 }, page.left + padding, y + 11);
      return y + 36;
    case "section":
      return drawHeading(pdf, block.number, block.title, styles.section, y > page.top ? y + 16 : y) + 8;
    case "text":
      return drawProse(pdf, block.prose, page.left, y, width) + 6;
    case "clause": {
      const below = drawHeading(pdf, block.number, block.title, styles.clause, y + 4) + 2;
      return drawProse(pdf, block.prose, page.left + indent, below, width - indent) + 5;
    }
    case "steps":
      return drawList(pdf, block.steps, (at) => `${at + 1}.`, page.left + indent, y - 5, width - indent) + 8;
    case "cover":
      return drawCover(pdf, block.rows, y);
    case "table":
      return drawTable(pdf, block.widths, [block.header, ...block.rows], y);
    case "contents":
      return drawContents(pdf, booklet, y);
  }
}

function drawRunningText(pdf: Pdf, booklet: Booklet, number: number): void {
  write(pdf, business, styles.small, page.left, 36);
  write(pdf, booklet.runningTitle, styles.small, page.left, 36, width, "right");
  rule(pdf, 50);
  write(pdf, `Page ${number} of ${booklet.pages.length}`, styles.small, page.left, 806, width, "right");
}

function drawBanner(pdf: Pdf, title: string, lines: string[], height: number): number {
  pdf.rect(0, 0, page.width, height).fill(colours.brand);
  write(pdf, business, styles.reversed, page.left, 44);
  const isFront = lines.length > 0;
  if (isFront) {
    const house = "M 400 280 V 200 L 470 140 L 540 200 V 280 Z M 454 280 V 226 H 486 V 280";
    pdf.path(house).lineWidth(3).lineJoin("round").stroke("#7fc4b4");
  }
  let y = write(
    pdf,
    title,
    { font: "Times-Bold", size: isFront ? 46 : 28, colour: "white" },
    page.left,
    isFront ? 185 : 76,
  );
  for (const line of lines) y = write(pdf, line, { ...styles.body, size: 13, colour: "#d5e8e6" }, page.left, y + 4);
  return height + 24;
}

function drawContents(pdf: Pdf, booklet: Booklet, top: number): number {
  let y = top;
  for (const [at, blocks] of booklet.pages.entries()) {
    for (const block of blocks) {
      if (block.kind !== "section" || !block.number) continue;
      drawHeading(pdf, block.number, block.title, styles.body, y + padding);
      write(pdf, String(at + 1), styles.body, page.left, y + padding, width, "right");
      y = rule(pdf, y + 30);
    }
  }
  return y;
}

function drawCover(pdf: Pdf, rows: CoverRow[], top: number): number {
  const half = width / 2;
  const middle = page.left + half;
  const inner = half - 2 * padding;
  pdf.rect(page.left, top, half, 26).fill(colours.yes).rect(middle, top, half, 26).fill(colours.no);
  write(pdf, "What is covered", styles.reversed, page.left + padding, top + 9);
  write(pdf, "What is not covered", styles.reversed, middle + padding, top + 9);
  let y = top + 26;
  for (const row of rows) {
    const below = write(pdf, `${row.number}  ${row.title}`, styles.clause, page.left + padding, y + padding, inner) + 2;
    const left = drawProse(pdf, row.covered, page.left + padding, below, inner);
    const right = drawProse(pdf, row.notCovered, middle + padding, below, inner);
    y = rule(pdf, Math.max(left, right) + 2);
  }
  for (const x of [page.left, middle, page.left + width])
    pdf
      .moveTo(x, top + 26)
      .lineTo(x, y)
      .stroke(colours.rule);
  return y;
}

function drawTable(pdf: Pdf, shares: number[], rows: string[][], top: number): number {
  pdf.rect(page.left, top, width, 24).fill(colours.wash);
  let y = rule(pdf, top);
  for (const [at, cells] of rows.entries()) {
    let x = page.left;
    for (const [column, cell] of cells.entries()) {
      const cellWidth = width * (shares[column] ?? 0);
      write(pdf, cell, at === 0 ? styles.strong : styles.body, x + padding, y + 8, cellWidth - 2 * padding);
      pdf.rect(x, y, cellWidth, 24).stroke(colours.rule);
      x += cellWidth;
    }
    y += 24;
  }
  return y + 8;
}

function drawHeading(pdf: Pdf, number: string | undefined, title: string, style: Style, y: number): number {
  if (number) write(pdf, number, style, page.left, y);
  return write(pdf, title, style, page.left + (number ? indent : 0), y);
}

function drawProse(pdf: Pdf, prose: Prose, x: number, top: number, room: number): number {
  let y = top;
  for (const part of prose) {
    y =
      typeof part === "string"
        ? write(pdf, part, styles.body, x, y, room) + 4
        : drawList(pdf, part, () => "•", x, y - 2, room) + 3;
  }
  return y;
}

function drawList(
  pdf: Pdf,
  items: string[],
  markOf: (at: number) => string,
  x: number,
  top: number,
  room: number,
): number {
  const hang = 6 + 5 * markOf(0).length;
  let y = top;
  for (const [at, item] of items.entries()) {
    write(pdf, markOf(at), styles.body, x, y, hang);
    y = write(pdf, item, styles.body, x + hang, y, room - hang) + 1;
  }
  return y;
}

function write(
  pdf: Pdf,
  text: string,
  style: Style,
  x: number,
  y: number,
  room = width,
  align: "left" | "right" = "left",
): number {
  return pdf
    .font(style.font)
    .fontSize(style.size)
    .fillColor(style.colour)
    .text(text, x, y, { width: room, align, lineGap: 2 }).y;
}

function rule(pdf: Pdf, y: number): number {
  pdf
    .moveTo(page.left, y)
    .lineTo(page.left + width, y)
    .lineWidth(0.6)
    .stroke(colours.rule);
  return y;
}
