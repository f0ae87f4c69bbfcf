import { heightOf, type Rect, widthOf } from "@/lib/formats/pdf/geometry";
import { isDark, type Raster } from "./raster";

type Patch = Rect & { area: number };

/** Turns white words on a dark panel into dark words on white, in place. Returns the panels, in pixels. */
export function invertPanels(raster: Raster, dpi: number): Rect[] {
  const step = Math.max(1, Math.round(dpi / 100));
  const point = dpi / 72;
  const panels = darkPatches(raster, step).filter((patch) => {
    const solidity = patch.area / (widthOf(patch) * heightOf(patch));
    const shaped = heightOf(patch) > 8 * point && widthOf(patch) > Math.max(40 * point, 1.5 * heightOf(patch));
    return shaped && solidity > 0.6 && solidity < 0.99;
  });
  for (const panel of panels) invert(raster, panel, 2 * step);
  return panels;
}

/** Connected dark areas, looking at every `step`th pixel. */
function darkPatches(raster: Raster, step: number): Patch[] {
  const [columns, rows] = [Math.floor(raster.width / step), Math.floor(raster.height / step)];
  const unseen = new Uint8Array(columns * rows).map((_, at) =>
    Number(isDark(raster, (at % columns) * step, Math.floor(at / columns) * step)),
  );
  const patches: Patch[] = [];
  for (let seed = unseen.indexOf(1); seed >= 0; seed = unseen.indexOf(1, seed)) {
    const patch = { x0: Infinity, y0: Infinity, x1: 0, y1: 0, area: 0 };
    const waiting = [seed];
    unseen[seed] = 0;
    for (let at = waiting.pop(); at !== undefined; at = waiting.pop()) {
      const [x, y] = [(at % columns) * step, Math.floor(at / columns) * step];
      patch.x0 = Math.min(patch.x0, x);
      patch.y0 = Math.min(patch.y0, y);
      patch.x1 = Math.max(patch.x1, x + step);
      patch.y1 = Math.max(patch.y1, y + step);
      patch.area += step * step;
      for (const next of [at - columns, at + columns, x ? at - 1 : -1, (at + 1) % columns ? at + 1 : -1]) {
        if (!unseen[next]) continue;
        unseen[next] = 0;
        waiting.push(next);
      }
    }
    patches.push(patch);
  }
  return patches;
}

/** Only what lies between the panel's own ends on each line, so that a ragged edge leaves no dark frame. */
function invert(raster: Raster, panel: Rect, margin: number): void {
  const { pixels, width, height } = raster;
  const [left, right] = [Math.max(0, panel.x0 - margin), Math.min(width, panel.x1 + margin)];
  for (let y = Math.max(0, panel.y0 - margin); y < Math.min(height, panel.y1 + margin); y++) {
    const line = pixels.subarray(y * width + left, y * width + right);
    const [from, to] = [line.findIndex((grey) => grey < 128), line.findLastIndex((grey) => grey < 128)];
    const inside = y >= panel.y0 + margin / 2 && y < panel.y1 - margin / 2;
    for (let x = 0; x < line.length; x++) {
      line[x] = inside && x > from + 1 && x < to - 1 ? 255 - (line[x] ?? 0) : 255;
    }
  }
}
