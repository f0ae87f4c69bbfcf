import clsx from "clsx";
import type { ReactNode } from "react";
import { LINK } from "@/components/admin/text/link-classes";
import { countOf, formatDay, formatPeriod, formatSize, nameLabel } from "@/components/admin/text/wording";
import { type AnswerRecord, FALLBACKS } from "@/lib/answers/record/answer-record";
import { clauseAddress } from "@/lib/base/clause-address";
import { Checks, DecisionStage } from "./check-stages";
import { LookupStage } from "./lookup-stage";
import { Candidates, GivenPassages } from "./search-stages";
import { Facts, type StageProps, StageSection } from "./stage";
import { formatInstant, INTENT_NAMES, nameAsker, nameOutcome, summariseReport } from "./wording";

/**
 * An answer's record: the question and the answer, then each stage in between. With `beside`, the answer is already
 * shown next to it and is left out.
 */
export function AnswerStages({ beside, ...props }: StageProps & { beside?: boolean }): ReactNode {
  const { record, records, form, action } = props.report;
  return (
    <div className="@container">
      <Question {...props} />
      {!beside && <SentAnswer {...props} />}
      <LookupStage lookup={record.lookup} {...{ records, form, action }} timeZone={props.settings.timeZone} />
      <Editions {...props} />
      <Candidates {...props} />
      <GivenPassages {...props} />
      <DecisionStage {...props} />
      <Checks {...props} />
      <Models {...props} />
    </div>
  );
}

function Question({ report, settings, unfolded }: StageProps): ReactNode {
  const { reader, query, intent, understood, lookedAgain } = report.record;
  const searched = query.rewritten ? "rewritten to stand alone" : "read with them";
  return (
    <StageSection title="Question">
      <p
        dir="auto"
        className="w-fit max-w-[68ch] whitespace-pre-wrap rounded-2xl bg-subtle px-3.5 py-2 text-answer print:p-0"
      >
        {report.question}
      </p>
      <Facts
        facts={{
          Asked: formatInstant(report.askedAt, settings.timeZone),
          Reader: nameAsker(report.askedBy, reader),
          Groups: reader.groups.join(", "),
          Product: reader.product,
          "Wording as of": formatDay(reader.day),
          "Follow-up": query.turns > 0 && `After ${countOf(query.turns, "message")}, and ${searched}`,
          Intent: intent && INTENT_NAMES[intent],
          "Understood as": understood && <bdi>{understood.question}</bdi>,
          "Their level or model": understood?.level,
          "Searched for": understood?.searches.map((search) => (
            <bdi key={search} className="block">
              {search}
            </bdi>
          )),
          "Looked once more": lookedAgain && "The AI model searched or opened a clause again",
          Outcome: unfolded && nameOutcome(summariseReport(report)),
          "Answer id": <span className="select-all font-mono text-xs">{report.id}</span>,
        }}
      />
    </StageSection>
  );
}

function Editions({ report, settings }: StageProps): ReactNode {
  const given = report.editions.filter(({ id }) => report.record.passages.some(({ editionId }) => editionId === id));
  if (!given.length) return null;
  return (
    <StageSection
      title="Editions"
      note="The editions that the passages came from. Compare hashes to check that a copy is the same file."
    >
      <ul className="divide-y rounded-xl border">
        {given.map((edition) => (
          <li key={edition.id} className="break-inside-avoid px-3 py-2.5">
            <bdi className="font-medium">{edition.title}</bdi> · Edition {edition.number} · {formatPeriod(edition)}
            <p className="mt-1 text-muted text-xs">
              <bdi>{edition.fileName}</bdi> · {formatSize(edition.size)} · Uploaded{" "}
              {formatDay(edition.uploadedAt, settings.timeZone)}
              {report.citations.some(({ editionId }) => editionId === edition.id) ? "" : " · Not cited"}
            </p>
            <p className="mt-1 text-muted text-xs">
              SHA-256 <span className="select-all font-mono">{edition.sha256}</span>
            </p>
          </li>
        ))}
      </ul>
    </StageSection>
  );
}

/** Labels for a record's timings. Older stored answers have some that new ones do not. */
const MOMENTS: Record<string, string> = {
  understood: "Understood after",
  rewritten: "Rewritten after",
  searched: "Searched after",
  weighed: "Weighed after",
  composed: "Composed after",
  firstSentence: "First sentence after",
  finished: "Finished after",
};

function formatTokens(tokens: AnswerRecord["judgeTokens"]): string | undefined {
  if (!tokens?.input && !tokens?.output) return undefined;
  return `${tokens.input.toLocaleString("en")} in, ${tokens.output.toLocaleString("en")} out`;
}

function Models({ report }: StageProps): ReactNode {
  const { search, models, tokens, judgeTokens, milliseconds } = report.record;
  const { judge, generator } = models;
  const times = new Map(Object.entries(milliseconds));
  const moments = Object.entries(MOMENTS).map(([moment, name]) => [
    name,
    times.has(moment) && `${times.get(moment)?.toLocaleString("en")} ms`,
  ]);
  const steps = Object.entries(search?.milliseconds ?? {}).map(
    ([step, taken]) => `${step}\u00a0${Math.round(taken)}\u00a0ms`,
  );
  return (
    <StageSection title="Models and time">
      <Facts
        facts={{
          Embedder: search && (search.embedder ?? "None: search was by keyword"),
          Reranker: search?.reranker,
          "AI model": generator ?? "None was asked",
          Judge: judge
            ? `${judge.name}, ${judge.kind === "local" ? "the local model" : "in a fresh call"}`
            : "None was asked",
          Tokens: formatTokens(tokens),
          "Of those, the judge’s": formatTokens(judgeTokens),
          ...Object.fromEntries(moments),
          "Steps of search": steps.join(" · "),
        }}
      />
    </StageSection>
  );
}

const NUMBER = "me-1.5 shrink-0 font-sans text-muted text-xs tabular-nums";

function SentAnswer({ report, settings }: StageProps): ReactNode {
  const { sentences, citations, replies, mode, record } = report;
  const lines = sentences.map((sentence, at) => ({
    ...sentence,
    at,
    before: sentences[at - 1],
    cited: [...sentence.citations.map((index) => index + 1), ...sentence.records.map((index) => `R${index + 1}`)],
  }));
  const how = mode === "written" ? "Written by the AI model, and checked." : "Quoted word for word";
  const why = record.fallback ? `, because ${FALLBACKS[record.fallback]}.` : ".";
  return (
    <StageSection title="Answer as sent" note={mode === "written" ? how : citations.length ? how + why : undefined}>
      <div className="max-w-[68ch] text-answer">
        {lines.map(({ at, before, text, section, group, quoted, deleted, cited }) => (
          <div key={at} className={clsx(before && before.group !== group && "mt-3")}>
            {before && before.section !== section && (
              <h3 className="mb-1 font-medium text-muted text-xs">Also applies</h3>
            )}
            <p dir="auto" className={clsx("whitespace-pre-line", quoted && "font-serif", deleted && "text-muted")}>
              {text} {cited.length > 0 && <span className={NUMBER}>[{cited.join(", ")}]</span>}
            </p>
          </div>
        ))}
      </div>
      {replies.length > 0 && <Facts facts={{ "Buttons offered": replies.map(({ label }) => label).join(" · ") }} />}
      {citations.length > 0 && (
        <ol aria-label="Citations" className="divide-y rounded-xl border">
          {citations.map(({ index, clauseId, label, title, edition, page, quote, start, end }) => (
            <li key={index} className="flex break-inside-avoid items-baseline gap-1 px-3 py-2.5">
              <span className={NUMBER}>[{index + 1}]</span>
              <div className="min-w-0">
                <a
                  href={clauseAddress(settings.slug, clauseId, { start, end })}
                  target="_blank"
                  rel="noopener"
                  className={LINK}
                >
                  <bdi>{nameLabel(label) || title}</bdi>
                </a>{" "}
                <span className="text-muted text-xs">
                  <bdi>{title}</bdi> · Edition {edition.number} · {formatPeriod(edition)}
                  {page && ` · Page ${page}`}
                </span>
                <blockquote dir="auto" className="mt-1 whitespace-pre-line font-serif text-answer">
                  {quote}
                </blockquote>
              </div>
            </li>
          ))}
        </ol>
      )}
    </StageSection>
  );
}
