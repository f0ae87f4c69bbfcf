import { type Element, isTag, type ParentNode } from "domhandler";
import { findOne, prevElementSibling } from "domutils";
import type { StyleOf } from "./read-styles";

const UNREAD = new Set(
  "audio canvas datalist del dialog embed iframe input link meta noscript object rp rt s script select strike style template textarea title video xml".split(
    " ",
  ),
);

/** Removes the elements that a test picks, without looking inside them. */
export function dropElements(parent: ParentNode, drops: (element: Element) => boolean): void {
  const kept = parent.children.filter((child) => !isTag(child) || !drops(child));
  if (kept.length < parent.children.length) parent.children = kept;
  for (const child of kept) if (isTag(child)) dropElements(child, drops);
}

/** Removes scripts, struck-out words and hidden text. A folded answer, which a click opens, stays. */
export function dropUnseen(root: ParentNode, styleOf: StyleOf): void {
  const opened = new Set<string>();
  dropElements(root, ({ name, attribs }) => {
    const targets = attribs["aria-controls"] ?? attribs["data-bs-target"] ?? attribs["data-target"] ?? "";
    for (const id of targets.split(/[\s#]+/)) if (id) opened.add(id);
    return UNREAD.has(name);
  });
  const wrappers = wrappersOfPage(root);
  dropElements(root, (element) => {
    if (!isHidden(element, styleOf) || isFolded(element, opened) || wrappers.has(element)) return false;
    // An empty cell still holds its column's place.
    if (/^t[dh]$/.test(element.name)) element.children = [];
    return !/^t[dh]$/.test(element.name);
  });
}

function isHidden(element: Element, styleOf: StyleOf): boolean {
  const style = styleOf(element);
  const byClass =
    /(?:^|\s)(?:hidden|d-none)(?:\s|$)/.test(element.attribs.class ?? "") &&
    !/\b(?:sm|md|lg)[:-]/.test(element.attribs.class ?? "");
  return (
    "hidden" in element.attribs ||
    byClass ||
    style.display === "none" ||
    style.visibility === "hidden" ||
    /^0[a-z]*$/.test(style["font-size"] ?? "")
  );
}

function isFolded(element: Element, opened: Set<string>): boolean {
  const { attribs } = element;
  if (attribs.hidden === "until-found" || attribs.role === "tabpanel" || opened.has(attribs.id ?? "")) return true;
  const before = prevElementSibling(element);
  if (element.name === "div" && (before?.name === "button" || before?.attribs.onclick)) return true;
  return /accordion|answer|collaps|faq|tab-?(?:pane|content)|(?:^|\s)(?:panel|active)/i.test(attribs.class ?? "");
}

/** Some sites hide the whole page until their scripts have run. */
function wrappersOfPage(root: ParentNode): Set<ParentNode> {
  const wrappers = new Set<ParentNode>();
  for (const tag of ["body", "main"]) {
    let node: ParentNode | null = findOne(({ name }) => name === tag, root.children);
    for (; node; node = node.parent) wrappers.add(node);
  }
  return wrappers;
}
