import { imageOf, type Raster, rasterOf } from "./raster";

/** The paper's brightness is taken in this many tiles across. */
const TILES = 12;
/** A darker tile is a panel or a picture, and no shadow. */
const DARKEST_PAPER = 90;

/** Whitens grey paper and the shadows of a photograph, in place, so that one threshold suits the whole page. */
export async function evenLight(raster: Raster): Promise<void> {
  const { pixels, width, height } = raster;
  const side = Math.ceil(width / TILES);
  const [columns, rows] = [Math.ceil(width / side), Math.ceil(height / side)];
  const brightest = new Uint8Array(columns * rows);
  for (let y = 0; y < height; y += 3) {
    for (let x = 0; x < width; x += 3) {
      const tile = Math.floor(y / side) * columns + Math.floor(x / side);
      brightest[tile] = Math.max(brightest[tile] ?? 0, pixels[y * width + x] ?? 0);
    }
  }
  if (brightest.every((grey) => grey > 240)) return;
  const tiles = { pixels: brightest.map((grey) => (grey < DARKEST_PAPER ? 255 : grey)), width: columns, height: rows };
  const paper = await rasterOf(imageOf(tiles).resize(width, height, { fit: "fill", kernel: "linear" }));
  for (let at = 0; at < pixels.length; at++) {
    pixels[at] = Math.min(255, (270 * (pixels[at] ?? 0)) / (paper.pixels[at] ?? 255));
  }
}
