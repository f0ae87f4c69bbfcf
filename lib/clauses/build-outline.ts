import type { Block } from "@/lib/formats/block";
import type { Clause } from "./clause";

type Open = { index: number; rank: number; clause: Clause; title: string | null };

const NUMBER = /^(\d{1,3}(?:\.\d{1,3})+)\.?\s+|^(\d{1,3})\.\s+/;

/** Turns a document's blocks into its clauses, in reading order. */
export function buildOutline(blocks: Block[]): Clause[] {
  const clauses: Clause[] = [];
  const open: Open[] = [];
  for (const block of blocks) {
    if (block.layer === "furniture" || !block.text) continue;
    const match = block.kind === "row" ? null : NUMBER.exec(block.text);
    const number = match?.[1] ?? match?.[2];
    const isHeading = block.kind === "heading" && !block.layer;
    const rank = isHeading ? (block.level ?? 1) : number && !block.layer ? 10 + number.split(".").length : null;
    while (rank !== null && (open.at(-1)?.rank ?? 0) >= rank) open.pop();
    const parent = open.at(-1);
    if (rank === null && block.kind === "paragraph" && !block.layer && parent?.index === clauses.length - 1) {
      const shift = parent.clause.text.length + 1;
      if (parent.clause.bodyStart === shift - 1) parent.clause.bodyStart = shift;
      parent.clause.text += `\n${block.text}`;
      for (const line of block.lines) {
        parent.clause.lines.push({ ...line, start: line.start + shift, end: line.end + shift });
      }
      continue;
    }
    const heading = isHeading ? block.text.slice(match?.[0].length ?? 0).slice(0, 120) : null;
    const clause: Clause = {
      parent: parent?.index ?? null,
      kind: block.layer ? "contents" : block.kind === "heading" ? "section" : block.kind,
      label: number ?? heading ?? parent?.clause.label ?? "",
      heading,
      path: open.flatMap(({ title }) => title ?? []),
      text: block.text,
      bodyStart: isHeading ? block.text.length : (match?.[0].length ?? 0),
      leadIn: block.side?.header ?? null,
      stance: block.side?.stance ?? null,
      page: block.lines[0]?.page ?? null,
      lines: [...block.lines],
      cells: block.cells ?? null,
      anchor: block.anchor ?? null,
    };
    if (rank !== null)
      open.push({ index: clauses.length, rank, clause, title: isHeading ? block.text.slice(0, 120) : null });
    clauses.push(clause);
  }
  return clauses;
}
