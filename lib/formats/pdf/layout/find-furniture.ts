import { boundsOf, middleX, middleY, overlapY } from "@/lib/formats/pdf/geometry";
import type { Run, Sheet } from "@/lib/formats/pdf/sheet";
import { stanceOf } from "@/lib/formats/pdf/tables/stance";
import { commonest, groupBy, median } from "@/lib/formats/pdf/tally";
import { linesOf } from "./form-runs";

export type Printed = { sheet: Sheet; runs: Run[] };
export type Furniture = { runs: Set<Run>; printed?: string };

/** Shares of the page's height: nothing but furniture is printed in the margin, and some of it lies in the fringe. */
const MARGIN = 0.085;
const FRINGE = 0.17;
const SAME_PLACE = 5;
const FOLIO =
  /^[-–—\s]*(?:(?:page|seite|página|p\.)\s*)?(\d{1,4}|[ivx]{1,6})(?:\s*(?:of|von|de|sur|\/)\s*\d+)?[-–—\s]*$/i;
const CONTINUED = /\b(?:continued|cont['’]d|fortsetzung|suite|continuación)\)?$/i;

/** For each page, its running headers and footers, side tabs and watermarks, and its printed number. */
export function findFurniture(pages: Printed[]): Furniture[] {
  const em = median(pages.flatMap(({ runs }) => runs.map((run) => run.size)));
  const sightings = pages.flatMap(({ sheet, runs }) =>
    runs
      .filter((run) => depthOf(run, sheet) < FRINGE || run.size > 2.5 * em)
      .flatMap((run) => keysOf(run, sheet).map((key) => ({ ...key, run, sheet }))),
  );
  const repeats = new Map<Run, number>();
  const folios = new Map<Run, { folio: string; count: number }>();
  for (const same of groupBy(sightings, (sighting) => sighting.key).values()) {
    for (const { run, sheet, folio } of same) {
      const near = same.filter((other) => Math.abs(placeOf(other.run, other.sheet) - placeOf(run, sheet)) < SAME_PLACE);
      const count = new Set(near.map((other) => other.sheet)).size;
      repeats.set(run, Math.max(count, repeats.get(run) ?? 0));
      if (folio && count > (folios.get(run)?.count ?? 1)) folios.set(run, { folio, count });
    }
  }
  const often = Math.max(2, 0.3 * pages.length);
  return pages.map(({ sheet, runs }) => {
    const countOf = (run: Run): number => repeats.get(run) ?? 0;
    const isRunning = (run: Run): boolean => {
      if (stanceOf(run.text) && countOf(run) < 0.8 * pages.length && run.size >= em) return false;
      const marginal = depthOf(run, sheet) < MARGIN;
      const modest = run.size < 1.25 * em;
      if (marginal && (FOLIO.test(run.text) || (modest && CONTINUED.test(run.text)))) return true;
      if (folios.has(run)) return countOf(run) >= often ? modest || marginal : marginal && modest && countOf(run) >= 3;
      return countOf(run) >= Math.max(often, modest || marginal ? 0 : 3) || (marginal && modest && countOf(run) >= 3);
    };
    const upright = runs.filter((run) => !run.words[0]?.turn);
    const lines = linesOf(upright);
    const edges = [...peel(lines, sheet, isRunning), ...peel(lines.toReversed(), sheet, isRunning)];
    const stamped = (run: Run): boolean => run.size > 2.5 * em && countOf(run) >= Math.max(2, 0.6 * pages.length);
    const aside = runs.filter((run) => isAside(run, sheet) || stamped(run));
    const numbered = edges.flatMap((run) => folios.get(run) ?? []);
    const lone = edges.map((run) => FOLIO.exec(run.text)?.[1]).find(Boolean);
    return {
      runs: new Set([...edges, ...aside]),
      printed:
        lone ??
        commonest(
          numbered,
          (each) => each.folio,
          (each) => each.count,
        ),
    };
  });
}

/** How far the run reaches into the page from the top or the bottom. */
function depthOf(run: Run, { height }: Sheet): number {
  return Math.min(run.y1, height - run.y0) / height;
}

function placeOf(run: Run, { height }: Sheet): number {
  return middleY(run) < height / 2 ? middleY(run) : middleY(run) - height;
}

/** Its text, and for each number in it, a key that is equal on all pages if that number counts the pages. */
function keysOf(run: Run, sheet: Sheet): { key: string; folio?: string }[] {
  const text = run.text.toLowerCase().replace(/\s/g, "");
  const pattern = text.replace(/\d+/g, "#");
  const numbers = (run.text.match(/\d+/g) ?? []).slice(0, 12);
  const counting = numbers.map((folio, at) => ({ key: `${pattern} ${at} ${Number(folio) - sheet.number}`, folio }));
  return [{ key: text }, ...counting];
}

/** A slanted watermark, or a tab that runs up the side. */
function isAside(run: Run, { width }: Sheet): boolean {
  const turn = run.words[0]?.turn;
  return turn === "slant" || (turn !== undefined && Math.min(middleX(run), width - middleX(run)) < 0.1 * width);
}

/** The running lines from one edge inwards. Beyond the margin, only those that a space parts from the body. */
function peel(lines: Run[][], sheet: Sheet, isRunning: (run: Run) => boolean): Run[] {
  const { height, rules } = sheet;
  const fromTop = middleY(boundsOf(lines[0] ?? [])) <= middleY(boundsOf(lines.at(-1) ?? []));
  let taken = 0;
  for (const [at, line] of lines.entries()) {
    const bounds = boundsOf(line);
    const depth = (fromTop && bounds.y1 < height / 2 ? bounds.y1 : height - bounds.y0) / height;
    if (depth > FRINGE) break;
    const inTable = rules.down.some(
      (rule) =>
        rule.x0 > bounds.x0 && rule.x0 < bounds.x1 && overlapY(rule, bounds) > 0 && rule.y1 - rule.y0 > 0.1 * height,
    );
    const running = line.some(isRunning) && !inTable;
    if (!running && depth > MARGIN) break;
    const next = lines[at + 1];
    const space = next ? -overlapY(bounds, boundsOf(next)) : Infinity;
    if (running && (depth < MARGIN || space > 1.2 * (line[0]?.size ?? 0))) taken = at + 1;
  }
  return lines.slice(0, taken).flat();
}
