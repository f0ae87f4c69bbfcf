import type { Setting } from "@/lib/formats/pdf/layout/form-paragraphs";
import { type Cell, isBold, isFilled, lengthOf } from "@/lib/formats/pdf/layout/region";
import type { Draft, DraftCell, Piece } from "@/lib/formats/pdf/sheet";
import { draftOf, faceOf, filledOf, paragraphsOf, piecesOf, textOf } from "./cell-text";
import { findHeaders, type Heads } from "./find-headers";
import { isGlossary, readDefinition } from "./read-glossary";
import { isNumberedList, readList } from "./read-list";

/** A table as one block a row, or as paragraphs where it only lays out definitions or a numbered list. */
export function readRows(
  rows: Cell[][],
  setting: Setting,
  carried: Heads | undefined,
): { drafts: Draft[]; heads: Heads } {
  const { page } = setting;
  const { columns, body, printed, resumed } = findHeaders(rows, page, carried);
  const headers = columns.map((column) => column.header);
  const heads: Heads = { columns, page, stub: resumed && carried && carried.page < page ? carried.stub : [] };
  const titles = printed.map((cell): Draft => ({ ...draftOf(cell, piecesOf(cell, page)), plain: true }));
  // Each row says its headers, so the printed ones would only be found twice.
  const furniture = titles.map((draft): Draft => ({ ...draft, layer: "furniture" }));
  if (isNumberedList(body)) {
    return { drafts: [...printed.flatMap((cell) => paragraphsOf(cell, setting)), ...readList(body, setting)], heads };
  }
  if (isGlossary(body, headers)) {
    return {
      drafts: [...(resumed ? furniture : titles), ...body.flatMap((row) => readDefinition(row, setting))],
      heads,
    };
  }
  let overleaf = heads.stub;
  const drafts = body.flatMap((row, at) => {
    if (row[0] && isFilled(row[0])) {
      overleaf = [];
      heads.stub = piecesOf(row[0], page);
    }
    return readRow(row, headers, overleaf, page, isSubheading(row, body[at - 1], body[at + 1]));
  });
  const said = drafts.flatMap((draft) => draft.cells ?? []).map((cell) => textOf(cell.header));
  const isSaid = (title: Draft): boolean => said.some((header) => header.includes(textOf(title.pieces)));
  const above = titles.map((title, at) => (isSaid(title) || resumed ? (furniture[at] ?? title) : title));
  return { drafts: [...above, ...drafts], heads };
}

/** A row with only a title in its first cell. */
function isSubheading(row: Cell[], above: Cell[] | undefined, below: Cell[] | undefined): boolean {
  const [cell, ...others] = filledOf(row);
  if (!cell || others.length > 0 || cell !== row[0] || above?.[0] === cell) return false;
  return below !== undefined && lengthOf(cell) < 80 && (isBold(cell) || faceOf([cell]) !== faceOf(below.slice(0, 1)));
}

function readRow(row: Cell[], headers: Piece[][], stub: Piece[], page: number, subheading: boolean): Draft[] {
  const [first] = filledOf(row);
  if (!first) return [];
  if (subheading) return [{ ...draftOf(first, piecesOf(first, page)), kind: "heading", banner: true }];
  const cells = row.flatMap((cell, at): DraftCell[] => {
    const header = headers[at] ?? [];
    const value = at === 0 && !isFilled(cell) ? stub : piecesOf(cell, page);
    const again = row[at - 1] === cell && (cell === row[0] || textOf(header) === textOf(headers[at - 1] ?? []));
    return value.length && !again ? [{ header, value }] : [];
  });
  const [key, value] = cells;
  const pair = key && value && cells.length === 2 && cells.every((cell) => cell.header.length === 0);
  const read = pair && textOf(key.value).length < 60 ? [{ header: key.value, own: true, value: value.value }] : cells;
  return [
    {
      ...draftOf(
        first,
        read.flatMap((cell) => cell.value),
      ),
      kind: "row",
      bold: false,
      cells: read,
    },
  ];
}
