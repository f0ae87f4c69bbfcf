import { LiteParse } from "@llamaindex/liteparse";
import { AppError } from "@/lib/base/errors";
import type { Block, Parser } from "@/lib/formats/block";
import { limits } from "@/lib/formats/limits";
import { explainFailure } from "./explain-failure";
import { withOcrData } from "./with-ocr-data";

export const parsePdf: Parser = async (bytes, options) => {
  const settings = { quiet: true, maxPages: limits.pages, outputFormat: "markdown", extractBlocks: true } as const;
  let result = await new LiteParse({ ...settings, ocrEnabled: false }).parse(bytes).catch((error: unknown) => {
    throw explainFailure(bytes, error);
  });
  if (result.totalPages > limits.pages) throw new AppError("too_large", `The PDF has more than ${limits.pages} pages.`);
  if (result.pages.every((page) => page.text.length < 100)) {
    result = await withOcrData(options.ocr, (data) => new LiteParse({ ...settings, ...data, dpi: 200 }).parse(bytes));
  }
  const blocks = result.pages.flatMap((page) =>
    (page.blocks ?? []).flatMap(({ kind, level, bbox, ...block }): Block[] => {
      const words =
        block.text ??
        block.lines?.join(" ") ??
        block.rows
          ?.flat()
          .map((cell) => cell.text)
          .join(" ") ??
        "";
      const text = `${block.ordered ? block.marker : ""} ${words}`.replace(/[\s*]+/g, " ").trim();
      if (!text || !bbox) return [];
      const { width, height } = page;
      const box = { x: bbox.x / width, y: bbox.y / height, width: bbox.width / width, height: bbox.height / height };
      const lines = [{ start: 0, end: text.length, page: page.pageNum, box }];
      return [kind === "heading" ? { kind, level, text, lines } : { kind: "paragraph", text, lines }];
    }),
  );
  return { blocks, pages: result.pages.map(({ width, height }) => ({ width, height })) };
};
