import type { Document, Element } from "domhandler";
import { getElementsByTagName, textContent } from "domutils";

/** The few CSS properties that bear on structure, or can hide text. */
export type Style = Partial<Record<(typeof PROPERTIES)[number], string>>;
export type StyleOf = (element: Element) => Style;

const PROPERTIES = [
  ...(["display", "visibility", "font-weight", "font-size", "list-style", "list-style-type"] as const),
  ...(["color", "background", "background-color", "background-image", "opacity", "transition", "animation"] as const),
  ...(["width", "height", "max-width", "max-height", "overflow", "clip", "clip-path", "transform"] as const),
  ...(["left", "top", "right", "text-indent", "margin-left"] as const),
];
const SIMPLE_SELECTOR = /^[a-z\d]*(?:[.#][\w-]+)?$/i;

/** Applies inline styles, and the page's own rules that select by one tag, class or id. */
export function readStyles(document: Document): StyleOf {
  const rules = new Map<string, Style>();
  let paintsUnread = getElementsByTagName("link", document).some(({ attribs }) =>
    /stylesheet/i.test(attribs.rel ?? ""),
  );
  for (const sheet of getElementsByTagName("style", document)) {
    if (sheet.attribs.media === "print") continue;
    for (const [selectors, body] of topLevelRules(textContent(sheet))) {
      const style = readDeclarations(body);
      for (const selector of selectors.split(",").map((part) => part.trim().toLowerCase())) {
        if (selector.length < 200 && SIMPLE_SELECTOR.test(selector))
          rules.set(selector, { ...rules.get(selector), ...style });
        else paintsUnread ||= /background|color/i.test(body);
      }
    }
  }
  // A rule's white may be overridden, or stand on a ground painted, by a rule beyond our reach.
  if (paintsUnread) for (const style of rules.values()) delete style.color;
  return ({ name, attribs }) => {
    const style: Style = {};
    if (rules.size > 0) {
      const classes = attribs.class?.toLowerCase().split(/\s+/) ?? [];
      const selectors = [
        name,
        ...classes.flatMap((one) => [`.${one}`, `${name}.${one}`]),
        `#${attribs.id?.toLowerCase()}`,
      ];
      for (const selector of selectors) Object.assign(style, rules.get(selector));
    }
    return attribs.style ? Object.assign(style, readDeclarations(attribs.style)) : style;
  };
}

/** Rules inside `@media` hold only for some screens, and are passed over. */
function* topLevelRules(sheet: string): Generator<[string, string]> {
  const css = sheet.replace(/\/\*[\s\S]*?(?:\*\/|$)|<!--|-->/g, "");
  let [depth, from, selectors] = [0, 0, ""];
  for (const { 0: brace, index } of css.matchAll(/[{}]/g)) {
    if (brace === "{" && depth++ === 0) [selectors, from] = [css.slice(from, index).split(";").at(-1) ?? "", index + 1];
    if (brace === "}" && depth > 0 && --depth === 0) {
      if (!selectors.includes("@")) yield [selectors, css.slice(from, index)];
      from = index + 1;
    }
  }
}

function readDeclarations(body: string): Style {
  const style: Style = {};
  for (const declaration of body.toLowerCase().split(";")) {
    const [name, value = ""] = declaration
      .replace("!important", "")
      .split(":", 2)
      .map((part) => part.trim());
    const property = PROPERTIES.find((known) => known === name);
    if (property) style[property] = value;
    if (name === "font") {
      style["font-weight"] = /\b(?:bold|[6-9]00)\b/.test(value) ? "bold" : "normal";
      style["font-size"] = /\b[\d.]{1,6}(?:pt|px|r?em)/.exec(value)?.[0];
    }
  }
  return style;
}

export const BODY_POINTS = 12;
const NAMED_SIZES: Record<string, number> = { small: 10, medium: 12, large: 13.5, "x-large": 18, "xx-large": 24 };
const FONT_TAG_SIZES = [7.5, 10, 12, 13.5, 18, 24, 36];
const TAG_SCALES: Record<string, number> = { h1: 2, h2: 1.5, h3: 1.17, big: 1.2, small: 0.83 };

/** An element's type size in points. */
export function sizeOf({ name, attribs }: Element, style: Style, inherited: number): number {
  const declared = style["font-size"] ?? "";
  const [, amount, unit = ""] = /^([\d.]+)(pt|px|em|rem|%)$/.exec(declared) ?? [];
  const points = { pt: 1, px: 0.75, em: inherited, rem: BODY_POINTS, "%": inherited / 100 }[unit];
  if (points && Number(amount) > 0) return Math.min(200, Math.round(Number(amount) * points * 2) / 2);
  if (name === "font" && attribs.size) {
    return FONT_TAG_SIZES[Number(attribs.size) + (/^[+-]/.test(attribs.size) ? 2 : -1)] ?? inherited;
  }
  const size = Object.hasOwn(NAMED_SIZES, declared) ? NAMED_SIZES[declared] : undefined;
  return size ?? Math.min(200, inherited * ((Object.hasOwn(TAG_SCALES, name) && TAG_SCALES[name]) || 1));
}

export function isBold({ name, attribs }: Element, style: Style, inherited: boolean): boolean {
  const weight = style["font-weight"];
  if (weight && weight !== "inherit") return /^(?:bold|[6-9]00)/.test(weight);
  return inherited || name === "b" || name === "strong" || /(?:^|[\s-])(?:semi)?bold(?:\s|$)/.test(attribs.class ?? "");
}
