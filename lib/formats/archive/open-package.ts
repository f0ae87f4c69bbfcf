import { posix } from "node:path";
import { type Element, isTag } from "domhandler";
import { parseDom } from "@/lib/formats/html/parse-dom";
import { decodeText } from "@/lib/formats/text/decode-text";
import { checkUnpackedSize, openArchive } from "./open-archive";

/** An OOXML relationship from one part to another. `type` is the last segment of its type URI, such as "image". */
type Relationship = { id: string; type: string; path: string };

/** The parts of an OOXML or OpenDocument package. A missing part reads as empty. */
export type OfficePackage = {
  /** The path of the first part that matches. */
  find: (pattern: RegExp) => string;
  /** Cached, so that a picture used many times is unpacked once. */
  bytes: (path: string) => Promise<Buffer | undefined>;
  links: (from: string) => Promise<Relationship[]>;
  /** The pictures that a part links to, by relationship id. */
  pictures: (from: string) => Promise<Map<string | undefined, Buffer>>;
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
  const root: OfficePackage["root"] = async (path) =>
    parseDom(await text(path), { xmlMode: true }).children.find(isTag);
  const unpacked = new Map<string, Promise<Buffer> | undefined>();
  const bytesAt: OfficePackage["bytes"] = async (path) => {
    const key = path.toLowerCase();
    if (!unpacked.has(key)) unpacked.set(key, byPath.get(key)?.read());
    return unpacked.get(key);
  };
  const links: OfficePackage["links"] = async (from) => {
    const { dir, base } = posix.parse(from);
    return childrenOf(await root(`${dir}/_rels/${base}.rels`)).map(
      ({ attribs: { Id = "", Type = "", Target = "" } }) => ({
        id: Id,
        type: posix.basename(Type),
        path: posix.resolve("/", dir, Target).slice(1),
      }),
    );
  };
  const pictures: OfficePackage["pictures"] = async (from) => {
    const found = new Map<string | undefined, Buffer>();
    for (const { id, type, path } of await links(from)) {
      const picture = type === "image" ? await bytesAt(path) : undefined;
      if (picture) found.set(id, picture);
    }
    return found;
  };
  const find: OfficePackage["find"] = (pattern) => entries.find(({ path }) => pattern.test(path))?.path ?? "";
  return { find, text, root, bytes: bytesAt, links, pictures };
}

/** The child elements, optionally filtered by name. */
export function childrenOf(parent: Element | undefined, name?: string): Element[] {
  return parent?.children.filter((node): node is Element => isTag(node) && (!name || node.name === name)) ?? [];
}

/** Follows a path of element names down from `parent`. */
export function childOf(parent: Element | undefined, ...path: string[]): Element | undefined {
  let found = parent;
  for (const name of path) found = found?.children.find((node): node is Element => isTag(node) && node.name === name);
  return found;
}

/** The `val` attribute of the element at `path`, which is where OOXML keeps most settings. */
export function settingOf(parent: Element | undefined, ...path: string[]): string | undefined {
  return childOf(parent, ...path)?.attribs.val;
}

/**
 * Reads an OOXML on/off property: true if the element is present, unless its value turns it off. Undefined if absent.
 */
export function switchOf(parent: Element | undefined, ...path: string[]): boolean | undefined {
  const element = childOf(parent, ...path);
  return element && !/^(?:0|false|off|none)$/.test(element.attribs.val ?? "");
}
