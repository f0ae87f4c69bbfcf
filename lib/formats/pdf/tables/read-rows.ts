import { boundsOf } from "@/lib/formats/pdf/geometry";
import { formParagraphs, pieceOf, type Setting } from "@/lib/formats/pdf/layout/form-paragraphs";
import { linesOf } from "@/lib/formats/pdf/layout/form-runs";
import { isNumbering } from "@/lib/formats/pdf/layout/markers";
import { type Cell, cellsOf, isBold, isFilled, lengthOf, runsOf } from "@/lib/formats/pdf/layout/region";
import { BULLET, CROSS, type Draft, type DraftCell, type Piece, TICK } from "@/lib/formats/pdf/sheet";
import { commonest, median, shareOf } from "@/lib/formats/pdf/tally";

/** What the next part of a table needs, after a page break or a row that spans it. */
export type Heads = {
  columns: { x0: number; x1: number; header: Piece[] }[];
  /** The first cell of the last row. */
  stub: Piece[];
  page: number;
};

const DEFINITION_HEADER =
  /\b(?:mean|meanings?|definitions?|bedeutung|erklärung|définitions?|signification|definición|significado)\b/i;

const textOf = (pieces: Piece[]): string => pieces.map((piece) => piece.text).join(" ");
const filledOf = (row: Cell[]): Cell[] => cellsOf([row]).filter(isFilled);

/** A table as one block a row, or as paragraphs where it only lays out definitions or a numbered list. */
export function readRows(
  rows: Cell[][],
  setting: Setting,
  carried: Heads | undefined,
): { drafts: Draft[]; heads: Heads } {
  const { page } = setting;
  const count = countHeaderRows(rows, carried);
  const body = rows.slice(count);
  const printed = cellsOf(rows.slice(0, count)).filter(isFilled);
  const columns = (rows[0] ?? []).map((_, at) => {
    const cells = rows.flatMap((row) => row[at] ?? []);
    const span = { x0: Math.max(...cells.map((cell) => cell.x0)), x1: Math.min(...cells.map((cell) => cell.x1)) };
    return { ...span, header: [...new Set(cells.slice(0, count))].flatMap((cell) => piecesOf(cell, page)) };
  });
  const resumed = carried && linesUp(columns, carried) ? carried : undefined;
  if (count === 0 && resumed)
    for (const [at, column] of columns.entries()) column.header = resumed.columns[at]?.header ?? [];
  const headers = columns.map((column) => column.header);
  const heads = {
    columns,
    page,
    stub: body
      .flatMap((row) => row[0] ?? [])
      .filter(isFilled)
      .slice(-1)
      .flatMap((cell) => piecesOf(cell, page)),
  };
  const furniture = printed.map((cell): Draft => ({ ...draftOf(cell, piecesOf(cell, page)), layer: "furniture" }));
  if (isNumberedList(body)) {
    const titles = printed.flatMap((cell) => paragraphsOf(cell, setting));
    return { drafts: [...titles, ...readList(body, setting)], heads };
  }
  if (isGlossary(body, headers)) {
    const titles = printed.map((cell): Draft => ({ ...draftOf(cell, piecesOf(cell, page)), plain: true }));
    return {
      drafts: [...(resumed ? furniture : titles), ...body.flatMap((row) => readDefinition(row, setting))],
      heads,
    };
  }
  let stub = resumed && resumed.page < page ? resumed.stub : [];
  const drafts = body.flatMap((row, at) => {
    if (row[0] && isFilled(row[0])) stub = [];
    return readRow(row, headers, stub, page, isSubheading(row, body[at - 1], body[at + 1]));
  });
  return { drafts: [...furniture, ...drafts], heads: { ...heads, stub: heads.stub.length ? heads.stub : stub } };
}

function paragraphsOf(cell: Cell, setting: Setting): Draft[] {
  return formParagraphs(runsOf(cell.items), boundsOf(cell.items), setting);
}

/** A cell's lines, with ticks and crosses as words. */
function piecesOf(cell: Cell, page: number): Piece[] {
  const spelt: Record<string, string> = { [TICK]: "Yes", "√": "Yes", [CROSS]: "No" };
  const lines = linesOf(runsOf(cell.items)).map((line) => line.flatMap((run) => run.words));
  const alone = lines.flat().length === 1;
  return lines.flatMap((line) => {
    const words = line
      .filter((word) => alone || word.text !== BULLET)
      .map((word, at, all) => {
        const text = alone && word.text === BULLET ? "Yes" : spelt[word.text];
        const glued = word.glued && !spelt[all[at - 1]?.text ?? ""];
        return text
          ? { ...word, text: at === 0 && all.length > 1 ? `${text},` : text, glued: false }
          : { ...word, glued };
      });
    return words.length ? [pieceOf(words, page)] : [];
  });
}

function draftOf(cell: Cell, pieces: Piece[]): Draft {
  const [run] = runsOf(cell.items);
  const type = { size: run?.size ?? 0, bold: isBold(cell), face: run?.words.at(-1)?.face ?? "" };
  return { kind: "paragraph", pieces, ...type, left: cell.x0, edge: cell.x0 };
}

function linesUp(columns: Heads["columns"], carried: Heads): boolean {
  const shift = (columns[0]?.x0 ?? 0) - (carried.columns[0]?.x0 ?? 0);
  const fits = ({ x0, x1 }: Heads["columns"][number], at: number): boolean => {
    const before = carried.columns[at];
    return (
      !!before && Math.min(Math.abs(x0 - shift - before.x0), Math.abs(x0 + x1 - 2 * shift - before.x0 - before.x1)) < 12
    );
  };
  return columns.length === carried.columns.length && columns.every(fits);
}

function faceOf(cells: Cell[]): string | undefined {
  const words = cells.flatMap((cell) => runsOf(cell.items)).flatMap((run) => run.words);
  return commonest(words, (word) => word.face);
}

/** Headers are short and set unlike the values, or are words over columns of figures. */
function countHeaderRows(rows: Cell[][], carried: Heads | undefined): number {
  const [top = [], second = []] = rows;
  const cells = filledOf(top);
  const values = cellsOf(rows.slice(1).map((row) => row.slice(1))).filter(isFilled);
  const named = cellsOf([top.slice(1)]).filter(isFilled);
  if (named.length === 0 || values.length === 0 || cells.some((cell) => lengthOf(cell) > 90)) return 0;
  const textIn = (cell: Cell): string => textOf(piecesOf(cell, 0));
  if (
    cells.some(
      (cell) => /^(?:Yes|No)(?:,|$)/.test(textIn(cell)) && !/\p{L}/u.test(runsOf(cell.items)[0]?.words[0]?.text ?? ""),
    )
  )
    return 0;
  const restyled = named.every(isBold)
    ? shareOf(values, isBold) < 0.7
    : named.every((cell) => faceOf([cell]) !== faceOf(values));
  const capitals = (cell: Cell): boolean => !/\p{Ll}/u.test(textIn(cell)) && /\p{Lu}{3}/u.test(textIn(cell));
  const figures = (cell: Cell): boolean => /\d/.test(textIn(cell)) || lengthOf(cell) === 1;
  const repeats = carried?.columns.some(({ header }) => named.some((cell) => textIn(cell) === textOf(header)));
  const worded = !named.some(figures) && named.every((cell) => lengthOf(cell) < 30);
  const plainly = !carried && worded && (shareOf(values, figures) > 0.6 || (top.length > 2 && rows.length > 2));
  if (!(restyled || repeats || plainly || (cells.every(capitals) && shareOf(values, capitals) < 0.5))) return 0;
  const grouped = top.some((cell, at) => isFilled(cell) && top[at + 1] === cell && second[at + 1] !== second[at]);
  const under = filledOf(second).filter((cell) => !top.includes(cell));
  const subheaded = grouped && rows.length > 2 && (under.every(isBold) || second[0] === top[0]);
  return subheaded ? 2 : 1;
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
  if (subheading) return [{ ...draftOf(first, piecesOf(first, page)), kind: "heading" }];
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

function numberOf(cell: Cell): number {
  const [first, second] = linesOf(runsOf(cell.items))[0]?.flatMap((run) => run.words) ?? [];
  const counts =
    first && second && (isNumbering(first.text) || /^\d+$/.test(first.text)) && /^\p{L}{2}/u.test(second.text);
  return counts ? Number.parseInt(first.text, 10) : Number.NaN;
}

/** Every cell has a number of its own, counted across or down. */
function isNumberedList(rows: Cell[][]): boolean {
  const cells = cellsOf(rows).filter(isFilled);
  const numbers = new Set(cells.map(numberOf).filter(Number.isFinite));
  const sorted = [...numbers].sort((a, b) => a - b);
  return numbers.size >= 0.75 * cells.length && shareOf(sorted, (number) => numbers.has(number + 1)) >= 0.5;
}

function readList(rows: Cell[][], setting: Setting): Draft[] {
  const across = cellsOf(rows).filter(isFilled);
  const down = [...new Set((rows[0] ?? []).flatMap((_, at) => rows.flatMap((row) => row[at] ?? [])))].filter(isFilled);
  const counted = (cells: Cell[]): number =>
    cells.map(numberOf).filter((number, at, numbers) => number + 1 === numbers[at + 1]).length;
  return (counted(across) > counted(down) ? across : down).map((cell) => {
    const draft = draftOf(cell, piecesOf(cell, setting.page));
    return Number.isFinite(numberOf(cell)) ? { ...draft, kind: "item", plain: true } : draft;
  });
}

/** Short terms beside their explanations. */
function isGlossary(rows: Cell[][], headers: Piece[][]): boolean {
  if (rows[0]?.length !== 2) return false;
  const header = textOf(headers.flat());
  if (header) return DEFINITION_HEADER.test(header);
  const terms = rows.flatMap((row) => row[0] ?? []).filter(isFilled);
  const meanings = rows.flatMap((row) => row[1] ?? []).filter(isFilled);
  const wordy = meanings.reduce((sum, cell) => sum + lengthOf(cell), 0) >= 40 * meanings.length;
  return new Set(terms).size === terms.length && median(terms.map(lengthOf)) <= 45 && wordy;
}

function readDefinition([term, meaning]: Cell[], setting: Setting): Draft[] {
  if (!term || !meaning) return [];
  const [first, ...rest] = term === meaning ? [] : paragraphsOf(meaning, setting);
  const lead = piecesOf(term, setting.page);
  const inside = [...(first ? [first] : []), ...rest].map((draft) => ({ ...draft, edge: term.x0, plain: true }));
  if (lead.length === 0) return inside;
  const joins = first !== undefined && first.kind === "paragraph";
  const head = {
    ...draftOf(term, [...lead, ...(joins ? first.pieces : [])]),
    bold: !first,
    size: (first ?? draftOf(term, [])).size,
  };
  const defined = { ...head, runIn: textOf(lead), full: joins && first.full, plain: first !== undefined };
  return [defined, ...inside.slice(joins ? 1 : 0).map((draft) => ({ ...draft, opens: false }))];
}
