import { boundsOfPoints, type Point, type Rect } from "@/lib/formats/pdf/geometry";
import { imageOf, isDark, type Raster, rasterOf } from "./raster";

const MAX_DEGREES = 6;
const SAMPLES = 40_000;

/** The clockwise angle, in degrees, at which the ink lines up in the sharpest rows. */
export function measureSkew(raster: Raster): number {
  const edges: Point[] = [];
  for (let y = 0; y < raster.height - 1; y++) {
    for (let x = y % 5; x < raster.width; x += 5) {
      if (isDark(raster, x, y) && !isDark(raster, x, y + 1)) edges.push({ x, y });
    }
  }
  const points = edges.filter((_, at) => at % Math.ceil(edges.length / SAMPLES) === 0);
  const sharpness = (degrees: number): number => {
    const slope = Math.tan((degrees * Math.PI) / 180);
    const rows = new Uint32Array(raster.height + raster.width);
    let sum = 0;
    for (const { x, y } of points) {
      const row = (y - x * slope + raster.width) >> 1;
      sum += rows[row] ?? 0;
      rows[row] = (rows[row] ?? 0) + 1;
    }
    return sum;
  };
  let best = { degrees: 0, sharpness: 1.05 * sharpness(0) };
  for (let degrees = -MAX_DEGREES; degrees <= MAX_DEGREES; degrees += 0.1) {
    const found = sharpness(degrees);
    if (found > best.sharpness) best = { degrees, sharpness: found };
  }
  return Math.round(10 * best.degrees) / 10;
}

/** Turns a raster anticlockwise about its middle, on a ground that grows to hold it. */
export async function straighten(raster: Raster, degrees: number): Promise<Raster> {
  return degrees === 0 ? raster : rasterOf(imageOf(raster).rotate(-degrees, { background: "white" }));
}

/** Where a box of the straightened frame lies on the page as it was scanned. */
export function askew(
  { x0, y0, x1, y1 }: Rect,
  degrees: number,
  frame: { width: number; height: number },
  page: { width: number; height: number },
): Rect {
  const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  const corners = [x0, x1].flatMap((x) => [y0, y1].map((y) => ({ x: x - frame.width / 2, y: y - frame.height / 2 })));
  return boundsOfPoints(
    corners.map(({ x, y }) => ({ x: x * cos - y * sin + page.width / 2, y: x * sin + y * cos + page.height / 2 })),
  );
}
