import { type Element, isTag } from "domhandler";
import { parseDom } from "@/lib/formats/html/parse-dom";
import { decodeText } from "@/lib/formats/text/decode-text";
import { checkUnpackedSize, openArchive } from "./open-archive";

/** The XML parts of a DOCX or XLSX. A missing part reads as empty. */
type OfficePackage = {
  text: (path: string | RegExp) => Promise<string>;
  root: (path: string | RegExp) => Promise<Element | undefined>;
};

export async function openPackage(bytes: Uint8Array): Promise<OfficePackage> {
  const entries = await openArchive(bytes);
  checkUnpackedSize(entries.reduce((sum, entry) => sum + entry.size, 0));
  const byPath = new Map(entries.map((entry) => [entry.path.toLowerCase(), entry]));
  const text: OfficePackage["text"] = async (path) => {
    const entry =
      typeof path === "string" ? byPath.get(path.toLowerCase()) : entries.find((one) => path.test(one.path));
    return entry ? decodeText(await entry.read()) : "";
  };
  return { text, root: async (path) => parseDom(await text(path), { xmlMode: true }).children.find(isTag) };
}

/** The elements directly inside, all of them or those of one name. */
export function childrenOf(parent: Element | undefined, name?: string): Element[] {
  return parent?.children.filter((node): node is Element => isTag(node) && (!name || node.name === name)) ?? [];
}

/** The element at the end of a path of names. */
export function childOf(parent: Element | undefined, ...path: string[]): Element | undefined {
  let found = parent;
  for (const name of path) found = found?.children.find((node): node is Element => isTag(node) && node.name === name);
  return found;
}

/** Office keeps most settings in a `val` attribute. */
export function settingOf(parent: Element | undefined, ...path: string[]): string | undefined {
  return childOf(parent, ...path)?.attribs.val;
}

/** A switch is on by being there, unless its value turns it off. */
export function switchOf(parent: Element | undefined, ...path: string[]): boolean | undefined {
  const element = childOf(parent, ...path);
  return element && !/^(?:0|false|off|none)$/.test(element.attribs.val ?? "");
}
