import type { Look } from "@/lib/workspaces/branding/branding";
import { accentColours, DEFAULT_ACCENT } from "./accent-colours";

export type LauncherLook = { fill: string; ink: string; position: Look["position"] };

export function launcherLook({ accent, position }: Pick<Look, "accent" | "position">): LauncherLook {
  const colours = accentColours(accent ?? DEFAULT_ACCENT, "light");
  return { fill: colours.brand, ink: colours["on-brand"], position };
}
