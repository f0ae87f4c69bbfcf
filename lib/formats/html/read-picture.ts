import { type Element, isTag } from "domhandler";
import { textContent } from "domutils";

const TICK = /(?:^|[\s_-])(?:check|tick|checkmark|done)(?:$|[\s_-])/i;
const CROSS = /(?:^|[\s_-])(?:cross|times|xmark|close)(?:$|[\s_-])/i;

/** An image, or an icon drawn by a font. */
export function isPicture({ name, attribs, children }: Element): boolean {
  if (name === "img" || name === "svg" || /material-(?:icons|symbols)/.test(attribs.class ?? "")) return true;
  return (name === "i" || name === "span") && children.length === 0 && "class" in attribs;
}

/** What a picture in a table says, since there it is often the value. Elsewhere its description is not the document's words. */
export function readPicture(element: Element): string {
  const { attribs, parent } = element;
  const described = attribs.alt ?? attribs["aria-label"] ?? attribs.title ?? "";
  if (/logo|spacer|\.\w{3}$/i.test(described) || (parent && isTag(parent) && parent.name === "a")) return "";
  if (described.split(" ").length > 2) return described;
  const names = described || `${attribs.class ?? ""} ${textContent(element)}`;
  if (TICK.test(names)) return "✓";
  return CROSS.test(names) ? "✗" : described;
}
