import type { ReactNode } from "react";
import { accentColours } from "./accent-colours";

type AccentStyleProps = { accent: string | null; theme?: "light" | "dark"; selector?: string };

/** Puts a workspace's accent in place of Fineprint's. Only computed colours are written, never the text that was given. */
export function AccentStyle({ accent, theme, selector = ":root" }: AccentStyleProps): ReactNode {
  if (!accent) return null;
  const rule = (scheme: "light" | "dark"): string => {
    const colours = Object.entries(accentColours(accent, scheme));
    return `${selector}{${colours.map(([name, colour]) => `--color-${name}:${colour}`).join(";")}}`;
  };
  return <style>{theme ? rule(theme) : `${rule("light")}@media (prefers-color-scheme:dark){${rule("dark")}}`}</style>;
}
