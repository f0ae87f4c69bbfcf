import type { Element } from "domhandler";
import { textContent } from "domutils";
import { childOf, childrenOf, settingOf, switchOf } from "@/lib/formats/archive/open-package";
import type { HiddenText } from "@/lib/formats/block";
import { readSmuggled } from "@/lib/formats/hidden/read-smuggled";
import type { Run } from "@/lib/formats/prose/runs-to-blocks";
import { superscript } from "@/lib/formats/prose/superscript";
import { isUnseen } from "./is-unseen";
import { type Look, runLook, type Styles } from "./read-styles";

/** What reading a run needs to know of the document so far. */
export type RunState = {
  styles: Styles;
  /** The fields that are open, outermost first. One may last for many paragraphs. */
  fields: { code: string; showing: boolean }[];
  /** Footnotes and endnotes, as "footnote:3", until they are first referred to. */
  notes: Map<string, Element>;
  noteCount: number;
  /** The page's colour, and whether a picture lies behind the text anywhere. */
  paper: number;
  hasBackdrop: boolean;
  hidden: HiddenText[];
  /** The last words that were seen. */
  after: string;
};

export type Content = {
  runs: Run[];
  /** Text boxes and notes, which are read after the paragraph that holds them. */
  asides: { body: Element; mark?: string }[];
  inContents: boolean;
};

const DEEPEST_FIELD = 20;
const CHARACTERS = new Map(Object.entries({ tab: "\t", ptab: "\t", br: "\n", cr: "\n", noBreakHyphen: "-" }));
/** Ticks and crosses are letters set in a symbol font. */
const SYMBOL_FONTS: Record<string, Record<number, string>> = {
  wingdings: { 251: "✗", 252: "✓", 253: "✗", 254: "✓", 168: "☐", 111: "☐", 224: "→", 232: "→" },
  "wingdings 2": { 79: "✗", 80: "✓", 81: "✗", 82: "✓", 83: "✗", 84: "✗", 163: "☐" },
  webdings: { 97: "✓", 114: "✗" },
  symbol: { 109: "µ", 87: "Ω", 163: "≤", 176: "°", 177: "±", 179: "≥", 180: "×", 183: "•", 214: "✓", 174: "→" },
};

/** The elements of a body, a row or a paragraph with tracked changes accepted and all wrappers opened. */
export function accepted(parent: Element | undefined, wanted: RegExp): Element[] {
  return childrenOf(parent).flatMap((child) => {
    if (wanted.test(child.name)) return [child];
    if (/^(?:del|moveFrom|Fallback|rt)$|Pr$/.test(child.name) || switchOf(child, "sdtPr", "showingPlcHdr")) return [];
    return accepted(child, wanted);
  });
}

export function readRuns(paragraph: Element, inherited: Look, state: RunState): Content {
  const inContents = (): boolean => state.fields.some(({ code }) => /^\s*TOC\b/.test(code));
  const content: Content = { runs: [], asides: [], inContents: false };
  for (const run of accepted(paragraph, /^r$/)) {
    const properties = childOf(run, "rPr");
    const styleId = settingOf(properties, "rStyle");
    const look = { ...inherited, ...state.styles.character(styleId), ...runLook(properties) };
    const isLink = (run.parent as Element | null)?.name === "hyperlink" || /link/i.test(styleId ?? "");
    const unseen = isUnseen(run, look, state);
    for (const part of childrenOf(run)) {
      followField(part, state.fields);
      if (look.struck || state.fields.some(({ showing }) => !showing)) continue;
      // A white or tiny space still parts its neighbours, and a text box has a look of its own.
      if (look.hidden || (unseen && part.name === "t" && textContent(part).trim())) {
        if (!inContents())
          hide(textContent(accepted(part, /^t$/)) || (part.name === "t" ? textContent(part) : " "), state);
        continue;
      }
      const text = readPart(part, look, state, content);
      if (!text) continue;
      if (text.trim()) state.after = (state.after + text).slice(-80);
      else hide(" ", state);
      content.inContents ||= inContents();
      // Typists underline where others use bold.
      content.runs.push({ text, bold: Boolean(look.bold || (look.underlined && !isLink)), size: look.size ?? 0 });
    }
  }
  hide("\n", state);
  for (const smuggled of readSmuggled(content.runs.map(({ text }) => text).join(""))) state.hidden.push(smuggled);
  // A field that is never closed must not hide the rest of the document.
  for (const field of state.fields) field.showing = true;
  return content;
}

/** Hidden runs with no visible word between them are one piece. */
function hide(text: string, { hidden, after }: RunState): void {
  const last = hidden.at(-1);
  if (last?.after === after) last.text += text;
  else if (text.trim()) hidden.push({ text, after });
}

function followField(part: Element, fields: RunState["fields"]): void {
  const open = fields.at(-1);
  if (part.name === "instrText" && open) open.code += textContent(part);
  if (part.name !== "fldChar") return;
  if (fields.length > DEEPEST_FIELD) fields.shift();
  if (part.attribs.fldCharType === "begin") fields.push({ code: "", showing: false });
  else if (part.attribs.fldCharType === "end") fields.pop();
  else if (open) open.showing = true;
}

function readPart(part: Element, look: Look, state: RunState, content: Content): string | undefined {
  const { name, attribs } = part;
  if (name === "t") {
    const text = textContent(part).replaceAll("\n", " ");
    const symbol = text.trim().length === 1 ? symbolOf(look.font, text.trim().charCodeAt(0)) : undefined;
    return symbol ?? (look.raised ? superscript(text) : text);
  }
  if (name === "sym") return symbolOf(attribs.font, Number.parseInt(attribs.char ?? "", 16)) ?? " ";
  if (name === "ruby") return textContent(accepted(part, /^t$/));
  if (/^(?:foot|end)noteReference$/.test(name))
    return referToNote(`${name.replace("Reference", "")}:${attribs.id}`, state, content);
  if (/^(?:drawing|pict|AlternateContent)$/.test(name)) {
    for (const body of accepted(part, /^txbxContent$/)) content.asides.push({ body });
  }
  return CHARACTERS.get(name);
}

function symbolOf(font: string | undefined, code: number): string | undefined {
  return SYMBOL_FONTS[font?.toLowerCase() ?? ""]?.[code & 0xff];
}

function referToNote(key: string, state: RunState, content: Content): string | undefined {
  const body = state.notes.get(key);
  if (!body) return undefined;
  state.notes.delete(key);
  const mark = superscript(String(++state.noteCount));
  content.asides.push({ body, mark });
  return mark;
}
