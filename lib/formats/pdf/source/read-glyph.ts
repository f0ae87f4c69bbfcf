import { BULLET, CROSS, TICK } from "@/lib/formats/pdf/sheet";

/** A symbol font's own codes, which reach us as Latin letters or in the private-use area. */
export type Symbols = Record<number, string>;

const all = (codes: number[], meaning: string): Symbols => Object.fromEntries(codes.map((code) => [code, meaning]));

const WINGDINGS = { ...all([0xfc, 0xfe], TICK), ...all([0xfb, 0xfd], CROSS), ...all([0xe0, 0xe8], "→") };
const SYMBOL_FONTS: [RegExp, Symbols][] = [
  [/dingbats|monotype.?sorts/i, { ...all([0x33, 0x34], TICK), ...all([0x35, 0x36, 0x37, 0x38], CROSS) }],
  [/wingdings.?2/i, { ...all([0x50, 0x52], TICK), ...all([0x4f, 0x51, 0x53, 0x54], CROSS) }],
  [/wingdings.?3/i, all([0x22, 0x92, 0xd2], "→")],
  [/wingdings/i, WINGDINGS],
  [/webdings/i, { 97: TICK, 114: CROSS }],
];

/** Private-use characters of other fonts: Adobe Symbol's signs, and Font Awesome's tick and cross. */
const PRIVATE_USE: Symbols = {
  ...WINGDINGS,
  ...Object.fromEntries([..."()+=<>%0123456789"].map((sign) => [sign.charCodeAt(0), sign])),
  ...{ 12: TICK, 13: CROSS, 45: "−", 87: "Ω", 109: "µ", 163: "≤", 174: "→", 176: "°", 177: "±", 179: "≥", 180: "×" },
};

const HYPHEN_AT_LINE_END = [0x02, 0xfffe];

export function symbolsOf(fontName: string): Symbols | undefined {
  return SYMBOL_FONTS.find(([name]) => name.test(fontName))?.[1];
}

/** What a character code means to a reader: " " for any space, and "" for what is not seen. */
export function readGlyph(code: number, symbols: Symbols | undefined): string {
  if (code > 0x20 && code < 0x7f && !symbols) return String.fromCharCode(code);
  if (HYPHEN_AT_LINE_END.includes(code)) return "-";
  if (code > 0x10ffff) return "\ufffd";
  const glyph = String.fromCodePoint(code);
  if (code === 0xf020 || /[^\S\ufeff]/.test(glyph)) return " ";
  if (symbols && (code < 0x100 || code >> 8 === 0xf0)) return symbols[code & 0xff] ?? BULLET;
  if (code >> 8 === 0xf0) return PRIVATE_USE[code & 0xff] ?? BULLET;
  if (/[✓✔☑✅🗸]/u.test(glyph)) return TICK;
  if (/[✕✖✗✘☒❌]/.test(glyph)) return CROSS;
  if (/[●○◦▪▫■□◆◇♦❖►▶▸➢➣➤‣⁃∙❑❒\p{Co}]/u.test(glyph)) return BULLET;
  if (/[\ufb00-\ufb06]/.test(glyph)) return glyph.normalize("NFKC");
  if (/[\u2010\u2011]/.test(glyph)) return "-";
  return /[\p{Cc}\u200b\u2060\ufeff]/u.test(glyph) ? "" : glyph;
}
