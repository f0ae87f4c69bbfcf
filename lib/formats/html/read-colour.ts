import { WHITE } from "@/lib/formats/hidden/blends-in";

export type Colour = number | "transparent" | "unknown";

const NAMED = new Map<string, Colour>([
  ["white", WHITE],
  ["snow", 0xfffafa],
  ["ivory", 0xfffff0],
  ["ghostwhite", 0xf8f8ff],
  ["whitesmoke", 0xf5f5f5],
  ["black", 0],
  ["transparent", "transparent"],
  ["none", "transparent"],
]);

/** A CSS colour as 0xRRGGBB. A picture, a gradient, a variable or a tint is unknown, and hides nothing. */
export function readColour(value: string): Colour {
  const css = value.trim().toLowerCase();
  const hex = /^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/.exec(css)?.[1];
  if (hex) {
    const full = hex.length < 6 ? hex.replace(/./g, "$&$&") : hex;
    return withAlpha(Number.parseInt(full.slice(0, 6), 16), Number.parseInt(full.slice(6) || "ff", 16) / 255);
  }
  const [, space, list = ""] = /^(rgb|hsl)a?\(([\d\s.,%/]+)\)$/.exec(css) ?? [];
  if (!space) return NAMED.get(css) ?? "unknown";
  const parts = list.split(/[\s,/]+/).filter(Boolean);
  const share = (at: number, whole: number): number =>
    Math.min(1, Number.parseFloat(parts[at] ?? `${whole}`) / (parts[at]?.endsWith("%") ? 100 : whole));
  if (space === "hsl") return withAlpha(share(2, 100) > 0.97 ? WHITE : "unknown", share(3, 1));
  return withAlpha(
    [0, 1, 2].reduce((sum, at) => sum * 256 + Math.round(share(at, 255) * 255), 0),
    share(3, 1),
  );
}

function withAlpha(colour: Colour, alpha: number): Colour {
  if (alpha < 0.05) return "transparent";
  return alpha < 0.95 ? "unknown" : colour;
}
