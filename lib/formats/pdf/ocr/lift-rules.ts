import type { Rect } from "@/lib/formats/pdf/geometry";
import type { Rules } from "@/lib/formats/pdf/sheet";
import { joinRules } from "@/lib/formats/pdf/source/find-rules";
import type { Raster } from "./raster";

/** In points: longer than a stroke of any but the largest letters, and thinner than a stroke of those. */
const SHORTEST = 22;
const THICKEST = 2.2;
const INK = 170;

/** Finds a scan's rules and rubs them out, in place, since Tesseract skips words that rules enclose. */
export function liftRules({ pixels, width, height }: Raster, dpi: number): Rules {
  const point = dpi / 72;
  const across = findBars(pixels, { count: height, length: width, step: 1, stride: width }, point);
  const down = findBars(pixels, { count: width, length: height, step: width, stride: 1 }, point);
  const bars: Rect[] = [
    ...across.map(({ line, from, to }) => ({ x0: from, x1: to, y0: line, y1: line })),
    ...down.map(({ line, from, to }) => ({ x0: line, x1: line, y0: from, y1: to })),
  ];
  for (const { x0, y0, x1, y1 } of bars) {
    for (let y = Math.max(0, y0 - 1); y < Math.min(height, y1 + 2); y++) {
      pixels.fill(255, y * width + Math.max(0, x0 - 1), y * width + Math.min(width, x1 + 2));
    }
  }
  return joinRules(
    bars.map(({ x0, y0, x1, y1 }) => ({ x0: x0 / point, y0: y0 / point, x1: x1 / point, y1: y1 / point })),
  );
}

type Direction = { count: number; length: number; step: number; stride: number };

function findBars(
  pixels: Uint8Array,
  { count, length, step, stride }: Direction,
  point: number,
): { line: number; from: number; to: number }[] {
  const bars = [];
  const clear = Math.ceil(THICKEST * point);
  const inked = (line: number, at: number): boolean => (pixels[line * stride + at * step] ?? 255) < INK;
  const isThin = (line: number, from: number, to: number): boolean => {
    let beside = 0;
    for (let at = from; at < to; at++) beside += Number(inked(line - clear, at) || inked(line + clear, at));
    return beside < 0.45 * (to - from);
  };
  for (let line = 0; line < count; line++) {
    let from = 0;
    for (let at = 0; at <= length; at++) {
      if (at < length && inked(line, at)) continue;
      if (at - from >= SHORTEST * point && isThin(line, from, at)) bars.push({ line, from, to: at - 1 });
      from = at + 1;
    }
  }
  return bars;
}
