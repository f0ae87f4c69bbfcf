import type { Element } from "domhandler";
import { findOne } from "domutils";
import { childOf, childrenOf, openPackage } from "@/lib/formats/archive/open-package";
import type { Parser } from "@/lib/formats/block";
import { WHITE } from "@/lib/formats/hidden/blends-in";
import { chooseTitle, openingTitle } from "@/lib/formats/prose/choose-title";
import { markHeadings } from "@/lib/formats/prose/mark-headings";
import { type BodyState, readBody } from "./read-body";
import { readNumbering } from "./read-numbering";
import { readStyles } from "./read-styles";

export const parseDocx: Parser = async (bytes) => {
  const parts = await openPackage(bytes);
  const notes = [
    ...childrenOf(await parts.root("word/footnotes.xml")),
    ...childrenOf(await parts.root("word/endnotes.xml")),
  ];
  const root = await parts.root(/^word\/document\d?\.xml$/i);
  const paper = childOf(root, "background")?.attribs.color;
  const state: BodyState = {
    styles: readStyles(await parts.root(/^word\/styles\d?\.xml$/i)),
    placeInList: readNumbering(await parts.root(/^word\/numbering\d?\.xml$/i)),
    notes: new Map(notes.map((note): [string, Element] => [`${note.name}:${note.attribs.id}`, note])),
    noteCount: 0,
    fields: [],
    paper: paper && paper !== "auto" ? Number(`0x${paper}`) : WHITE,
    hasBackdrop: findOne(({ attribs }) => attribs.behindDoc === "1", root?.children ?? []) !== null,
    hidden: [],
    after: "",
  };
  const blocks = markHeadings(readBody(childOf(root, "body"), state));
  // The title among the file's properties is passed over: it is usually that of the file this one was copied from.
  return { title: chooseTitle(state.title, openingTitle(blocks)), blocks, pages: [], hidden: state.hidden };
};
