import { buffer } from "node:stream/consumers";
import PDFDocument from "pdfkit";
import { makeLanguage } from "@/bench/scale/make-language";

const CLAUSES_A_PAGE = 6;

/** A booklet of made-up words, with a running header, page numbers, headings and numbered clauses. */
export function generatePdf(pages: number): Promise<Buffer> {
  const { words } = makeLanguage(30_000_001);
  const pdf = new PDFDocument({ size: "A4", autoFirstPage: false });
  const bytes = buffer(pdf);
  for (let page = 1; page <= pages; page++) {
    pdf.addPage().font("Helvetica").fontSize(8).text(`Generated booklet, page ${page}`, 72, 36);
    pdf
      .font("Helvetica-Bold")
      .fontSize(14)
      .text(`${page} Cover for ${words(2).join(" ")}`, 72, 72);
    pdf.font("Helvetica").fontSize(10);
    for (let clause = 1; clause <= CLAUSES_A_PAGE; clause++) {
      const sentences = Array.from({ length: 4 }, () => `We pay for the ${words(9).join(" ")} that you have.`);
      pdf.moveDown().text(`${page}.${clause} ${sentences.join(" ")}`);
    }
  }
  pdf.end();
  return bytes;
}
