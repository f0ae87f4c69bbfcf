type Rgb = number[];

/** `brand` fills buttons, under `on-brand`. `accent` is for text and outlines, on the panel or on `accent-soft`. */
type AccentColours = Record<"brand" | "brand-hover" | "on-brand" | "accent" | "on-accent" | "accent-soft", string>;

export const DEFAULT_ACCENT = "#2549c7";

const [BLACK, WHITE] = ["#000000", "#ffffff"];

/** From app/globals.css: the panel, and the surface on which text has the least contrast. */
const SCHEMES = {
  light: { panel: WHITE, hardest: "#e9e9ec", away: BLACK, tint: 0.09 },
  dark: { panel: "#18181b", hardest: "#2e2e33", away: WHITE, tint: 0.14 },
};

const channels = (hex: string): Rgb => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));

function mix(from: string, to: string, share: number): string {
  const target = channels(to);
  const mixed = channels(from).map((value, at) => Math.round(value + ((target[at] ?? 0) - value) * share));
  return `#${mixed.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}

function luminance(hex: string): number {
  const [red = 0, green = 0, blue = 0] = channels(hex)
    .map((value) => value / 255)
    .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** WCAG 2's ratio, from 1 to 21. */
export function contrast(one: string, other: string): number {
  const both = [luminance(one) + 0.05, luminance(other) + 0.05];
  return Math.max(...both) / Math.min(...both);
}

/** One of the two always reaches 4.5:1. */
const textOn = (fill: string): string => (contrast(fill, WHITE) >= 4.5 ? WHITE : BLACK);

/** The colour itself, or the nearest shade of it that stands out from each of the surfaces. */
function standOut(colour: string, away: string, surfaces: string[], ratio: number): string {
  for (let share = 0; share < 1; share += 0.02) {
    const shade = mix(colour, away, share);
    if (surfaces.every((surface) => contrast(shade, surface) >= ratio)) return shade;
  }
  return away;
}

/** Any colour gives text of at least 4.5:1. A fill keeps the business's colour, unless it would vanish in the panel. */
export function accentColours(colour: string, scheme: keyof typeof SCHEMES): AccentColours {
  const { panel, hardest, away, tint } = SCHEMES[scheme];
  const brand = standOut(colour, away, [panel], scheme === "dark" ? 3 : 1.2);
  const soft = mix(panel, brand, tint);
  const accent = standOut(colour, away, [hardest, soft], 4.6);
  // Away from its text, so that a colour with no contrast to spare loses none under the pointer.
  const hover = mix(brand, textOn(brand) === WHITE ? BLACK : WHITE, 0.14);
  return {
    brand,
    "brand-hover": hover,
    "on-brand": textOn(brand),
    accent,
    "on-accent": textOn(accent),
    "accent-soft": soft,
  };
}
