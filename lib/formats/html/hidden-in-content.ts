import { type AnyNode, isTag } from "domhandler";
import { findAll } from "domutils";
import type { HiddenText } from "@/lib/formats/block";
import type { Unseen } from "./drop-unseen";
import { isNamedAsChrome } from "./find-content";

/** The hidden text that stood in a page's own content. A site's closed menus and dialogs are nobody's concern. */
export function hiddenInContent(unseen: Unseen[], content: AnyNode[]): HiddenText[] {
  if (!unseen.length) return [];
  const holders = new Set<AnyNode | null | undefined>([content.at(-1)?.parent, ...findAll(() => true, content)]);
  return unseen
    .filter(({ node }) => holders.has(node.parent) && !(isTag(node) && isNamedAsChrome(node)))
    .map(({ text, after }) => ({ text, after }));
}
