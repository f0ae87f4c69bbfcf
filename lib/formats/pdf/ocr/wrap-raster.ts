import { deflateSync } from "node:zlib";
import type { Raster } from "./raster";

/** A PDF of one page that shows the raster. liteparse opens other images only through ImageMagick. */
export function wrapRaster({ pixels, width, height }: Raster, dpi: number): Uint8Array {
  const [pageWidth, pageHeight] = [width, height].map((length) => ((length * 72) / dpi).toFixed(3));
  const image = `/Subtype/Image/Width ${width}/Height ${height}/ColorSpace/DeviceGray/BitsPerComponent 8`;
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    "<</Type/Pages/Kids[3 0 R]/Count 1>>",
    `<</Type/Page/Parent 2 0 R/MediaBox[0 0 ${pageWidth} ${pageHeight}]/Resources<</XObject<</I 4 0 R>>>>/Contents 5 0 R>>`,
    stream(`${image}/Filter/FlateDecode`, deflateSync(pixels, { level: 1 }).toString("latin1")),
    stream("", `${pageWidth} 0 0 ${pageHeight} 0 0 cm /I Do`),
  ];
  let file = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer\n<</Size ${objects.length + 1}/Root 1 0 R>>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + table + trailer, "latin1");
}

function stream(entries: string, content: string): string {
  return `<<${entries}/Length ${content.length}>>\nstream\n${content}\nendstream`;
}
