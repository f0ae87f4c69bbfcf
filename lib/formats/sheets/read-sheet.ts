import { AppError } from "@/lib/base/errors";
import { tidyText } from "@/lib/formats/prose/tidy-text";
import type { Grid, GridCell } from "@/lib/formats/tables/grid";
import { layOutCells, type PlacedCell, type Range } from "./lay-out-cells";
import { type CellStyle, displayPlainly } from "./read-cell-styles";
import { scanXml } from "./scan-xml";

type Workbook = { strings: string[]; styles: CellStyle[] };

type Attributes = Record<string, string | undefined>;

const LAST_COLUMN = 16_384;

const isOn = (value: string | undefined): boolean => value === "1" || value === "true";

/** A sheet's visible cells, as Excel displays them. */
export function readSheet(xml: string, sheetName: string, workbook: Workbook): Grid {
  const cells: PlacedCell[] = [];
  const merges: Range[] = [];
  const hiddenRows = new Set<number>();
  const hiddenColumns = new Uint8Array(LAST_COLUMN + 1);
  let [row, column, filtered, hasFormula] = [0, 0, false, false];
  let current: Attributes = {};

  scanXml(xml, {
    open(name, attributes) {
      // A collapsed group is folded, not kept from the reader. LibreOffice gives level 0 to what is in none.
      const hidden = isOn(attributes.hidden) && !Number(attributes.outlineLevel);
      if (name === "c") {
        column = attributes.r ? placeOf(attributes.r).column : column + 1;
        [current, hasFormula] = [attributes, false];
      } else if (name === "row") {
        [row, column] = [Number(attributes.r) || row + 1, 0];
        if (hidden) hiddenRows.add(row);
      } else if (name === "col" && hidden) hiddenColumns.fill(1, Number(attributes.min), Number(attributes.max) + 1);
      else if (name === "f") hasFormula = true;
      else if (name === "filterColumn") filtered = true;
      else if (name === "mergeCell") {
        const [from = "", to = from] = attributes.ref?.split(":") ?? [];
        merges.push({ from: placeOf(from), to: placeOf(to) });
      }
    },
    close(name, takeText) {
      if (name !== "c") return;
      const value = takeText();
      if (hiddenColumns[column]) return;
      if (hasFormula && !value && current.t !== "str") throw uncalculated(current.r, sheetName);
      const cell = readCell(value, current, workbook);
      if (cell.text) cells.push({ row, column, cell });
    },
  });
  // Rows that a filter hides are still part of the list.
  return layOutCells(filtered ? cells : cells.filter((cell) => !hiddenRows.has(cell.row)), merges);
}

function placeOf(reference: string): Range["from"] {
  const [, letters = "", digits] = /^\$?([A-Z]{1,3})\$?(\d*)/.exec(reference.toUpperCase()) ?? [];
  return { row: Number(digits), column: [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) };
}

function readCell(
  value: string,
  { t: type = "n", s: styleId = "0" }: Attributes,
  { strings, styles }: Workbook,
): GridCell {
  const { bold = false, display = displayPlainly } = styles[Number(styleId)] ?? {};
  if (!value) return { text: "" };
  if (type === "s") return { text: strings[Number(value)] ?? "", bold };
  if (type === "b") return { text: isOn(value) ? "TRUE" : "FALSE", bold };
  if (type === "d") return { text: tidyText(value.replace(/T00:00:00[.0Z]*$/, "")), bold };
  return { text: tidyText(type === "n" && Number.isFinite(Number(value)) ? display(Number(value)) : value), bold };
}

function uncalculated(reference: string | undefined, sheetName: string): AppError {
  const place = `${reference ? `Cell ${tidyText(reference)}` : "A cell"} of the sheet "${sheetName}"`;
  return new AppError(
    "unreadable_file",
    `${place} has a formula with no saved result. Open the file in Excel, save it and upload that.`,
  );
}
