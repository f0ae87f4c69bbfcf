import type { ReactNode } from "react";
import { accentColours } from "./accent-colours";

/** Puts a workspace's accent in place of Fineprint's. Only computed colours are written, never the text that was given. */
export function AccentStyle({ accent, selector = ":root" }: { accent: string | null; selector?: string }): ReactNode {
  if (!accent) return null;
  const rule = (scheme: "light" | "dark"): string => {
    const colours = Object.entries(accentColours(accent, scheme));
    return `${selector}{${colours.map(([name, colour]) => `--color-${name}:${colour}`).join(";")}}`;
  };
  return <style>{`${rule("light")}@media (prefers-color-scheme:dark){${rule("dark")}}`}</style>;
}
