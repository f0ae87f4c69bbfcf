import clsx from "clsx";
import { Fragment, type ReactNode } from "react";
import { CitationChip, ClosedChip } from "./citation-chip";
import { type CitedSentence, type Run, runsOf } from "./read-answer";

const NUMBERED = /^\(?(?:\d{1,3}|[a-z]|[ivx]{1,4})[.)] /i;

/** Statements run on as a paragraph, items form a list, and a lead-in or a row stands by itself. */
export function Sentences({ sentences }: { sentences: Run }): ReactNode {
  const runs = runsOf(sentences, ({ kind, key }) => (kind === "statement" || kind === "item" ? kind : String(key)));
  return runs.map((run) => {
    const [first] = run;
    if (first.cells) return <Row key={first.key} row={first} />;
    if (first.kind === "item") {
      return (
        <ul key={first.key} dir="auto" className="space-y-1 ps-5 marker:text-muted">
          {run.map((item) => (
            <li key={item.key} className={NUMBERED.test(item.text) ? "-indent-5 *:indent-0" : "list-disc"}>
              <Words sentence={item} />
            </li>
          ))}
        </ul>
      );
    }
    return (
      <p key={first.key} dir="auto" className={clsx(first.kind === "lead-in" && first.quoted && "font-semibold")}>
        {run.map((sentence) => (
          <Fragment key={sentence.key}>
            <Words sentence={sentence} />{" "}
          </Fragment>
        ))}
      </p>
    );
  });
}

function Words({ sentence, text = sentence.text }: { sentence: CitedSentence; text?: string }): ReactNode {
  return (
    <>
      <span className={clsx("whitespace-pre-line", sentence.deleted && "font-sans text-muted text-sm")}>{text}</span>
      {sentence.sources.map((source, at) => source && <CitationChip key={sentence.citations[at]} citation={source} />)}
      {sentence.sources.includes(null) && <ClosedChip />}
    </>
  );
}

function Row({ row }: { row: CitedSentence }): ReactNode {
  const cells = (row.cells ?? []).map((cell, column) => ({ ...cell, column }));
  return (
    <div className="grid grid-cols-[fit-content(35%)_1fr] items-baseline gap-x-4 gap-y-1 not-first:border-t not-first:pt-2">
      {cells.map(({ header, value, column }) => (
        <Fragment key={column}>
          {header && <p className="wrap-break-word font-sans text-muted text-xs">{header}</p>}
          <p dir="auto" className={clsx(!header && "col-span-2")}>
            {column === cells.length - 1 ? <Words sentence={row} text={value} /> : value}
          </p>
        </Fragment>
      ))}
    </div>
  );
}
