import type { Element } from "domhandler";
import { format, isDateFormat } from "numfmt";
import { childOf, childrenOf, switchOf } from "@/lib/formats/archive/open-package";

export type CellStyle = { bold: boolean; display: (value: number) => string };

const DAYS_FROM_1900_TO_1904 = 1462;
/** Excel shows 14 and 22 in the order of each computer's own country, so they get the one order that cannot be misread. */
const BUILT_IN: Record<string, string> = {
  1: "0",
  2: "0.00",
  3: "#,##0",
  4: "#,##0.00",
  9: "0%",
  10: "0.00%",
  11: "0.00E+00",
  12: "# ?/?",
  13: "# ??/??",
  14: "yyyy-mm-dd",
  15: "d-mmm-yy",
  16: "d-mmm",
  17: "mmm-yy",
  18: "h:mm AM/PM",
  19: "h:mm:ss AM/PM",
  20: "h:mm",
  21: "h:mm:ss",
  22: "yyyy-mm-dd h:mm",
  37: "#,##0;(#,##0)",
  38: "#,##0;(#,##0)",
  39: "#,##0.00;(#,##0.00)",
  40: "#,##0.00;(#,##0.00)",
  45: "mm:ss",
  46: "[h]:mm:ss",
  47: "mm:ss.0",
};

/** The workbook's cell styles, in the order that cells refer to them. */
export function readCellStyles(styles: Element | undefined, from1904: boolean): CellStyle[] {
  const custom = new Map(
    childrenOf(childOf(styles, "numFmts")).map(({ attribs }) => [attribs.numFmtId, attribs.formatCode]),
  );
  const fonts = childrenOf(childOf(styles, "fonts"));
  return childrenOf(childOf(styles, "cellXfs")).map(({ attribs: { numFmtId = "0", fontId } }) => {
    const pattern = custom.get(numFmtId) ?? builtIn(Number(numFmtId));
    return { bold: switchOf(fonts[Number(fontId)], "b") ?? false, display: displayFor(pattern, from1904) };
  });
}

function builtIn(id: number): string | undefined {
  const isEastAsianDate = (id >= 27 && id <= 31) || id === 36 || (id >= 50 && id <= 58);
  return BUILT_IN[isEastAsianDate ? 14 : id];
}

/** Excel keeps 15 digits, which hides the tail of 0.1 + 0.2. */
export function displayPlainly(value: number): string {
  return String(Number(value.toPrecision(15)));
}

function displayFor(pattern: string | undefined, from1904: boolean): CellStyle["display"] {
  if (!pattern || /^(?:general|@)$/i.test(pattern)) return displayPlainly;
  const shift = from1904 && !/\[[hms]/i.test(pattern) && isDateFormat(pattern) ? DAYS_FROM_1900_TO_1904 : 0;
  return (value) => {
    const shown = format(pattern, value + shift, { throws: false });
    return shown.startsWith("###") ? displayPlainly(value) : shown;
  };
}
