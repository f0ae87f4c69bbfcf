"use client";

import { ArrowUpRight, Search } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import type { Outcome } from "@/components/admin/forms/outcome";
import { useAction } from "@/components/admin/forms/use-action";
import { useHydrated } from "@/components/admin/forms/use-hydrated";
import { countOf } from "@/components/admin/text/wording";
import { Button } from "@/components/ui/button";
import { Choice, Input } from "@/components/ui/field";
import { isComposing } from "@/components/ui/is-composing";
import { Notice } from "@/components/ui/notice";
import type { Curated, SupportingClause } from "@/lib/insights/curated/curated";
import { nameSupportingClause, supportingClauseAddress } from "./supporting-clause";

export type GroundPickerProps = {
  slug: string;
  /** Absent for a new answer. */
  stored?: Pick<Curated, "grounds" | "keptForEarlier">;
  /** The clauses that start ticked, for a new answer. */
  cited?: SupportingClause[];
  suggestions: SupportingClause[];
  search: (words: string) => Promise<Outcome<SupportingClause[]>>;
};

/** Submits each ticked clause as `ground`. A new search replaces only the unticked ones. */
export function GroundPicker({
  slug,
  stored,
  cited = [],
  suggestions,
  search,
  question,
}: GroundPickerProps & { question: string }): ReactNode {
  const id = useId();
  const grounds = stored?.grounds ?? [];
  const changed = grounds.flatMap(({ trouble, clause, successor }) =>
    trouble === "changed" && clause && successor ? { earlier: clause, current: successor } : [],
  );
  const standing = grounds.flatMap(({ trouble, clause, successor }) =>
    trouble === "changed" ? [] : (successor ?? clause ?? []),
  );
  const chosen = [...standing, ...cited];
  // Each clause is shown in its current wording but submitted under its stored id, so leaving it ticked changes
  // nothing.
  const storedId = (shownId: string): string =>
    grounds.find(({ successor }) => successor?.id === shownId)?.clauseId ?? shownId;
  const [ticked, setTicked] = useState(chosen.map((clause) => clause.id));
  const [shown, setShown] = useState(withoutRepeats([...chosen, ...suggestions]));
  const [words, setWords] = useState("");
  const { run, pending, outcome } = useAction<SupportingClause[]>((found) =>
    setShown((before) => withoutRepeats([...before.filter((clause) => ticked.includes(clause.id)), ...found])),
  );
  const listed = shown.filter((clause) => !changed.some(({ current }) => current.id === clause.id));
  const find = (): void => run(() => search(words.trim() || question));
  const canSearch = useHydrated() && Boolean(words.trim() || question.trim());
  return (
    <fieldset className="flex min-w-0 flex-col gap-2.5" aria-describedby={`${id}-hint`}>
      <legend className="font-medium">Supporting clauses</legend>
      <p id={`${id}-hint`} className="mt-1 text-muted text-xs">
        Tick the clauses that make the answer true. It is given only where all of them apply unchanged. Customers do not
        see this list.
      </p>
      {changed.map((pair) => (
        <ChangedGround key={pair.earlier.id} {...pair} isKept={Boolean(stored?.keptForEarlier)} />
      ))}
      {listed.length > 0 && (
        <ul className="divide-y rounded-xl border">
          {listed.map((clause) => (
            <li key={clause.id} className="flex gap-2.5 px-3 py-2.5">
              <input
                id={id + clause.id}
                type="checkbox"
                name="ground"
                value={storedId(clause.id)}
                className="mt-0.5 size-4 shrink-0 accent-accent"
                checked={ticked.includes(clause.id)}
                onChange={({ target }) =>
                  setTicked(target.checked ? [...ticked, clause.id] : ticked.filter((each) => each !== clause.id))
                }
              />
              <label htmlFor={id + clause.id} className="wrap-anywhere min-w-0 flex-1 cursor-pointer">
                <bdi className="font-medium">{nameSupportingClause(clause)}</bdi>
                <span dir="auto" className="mt-0.5 line-clamp-3 whitespace-pre-line font-serif text-muted">
                  {clause.text}
                </span>
              </label>
              <Button asChild size="icon" variant="ghost">
                <a
                  href={supportingClauseAddress(slug, clause)}
                  target="_blank"
                  rel="noreferrer"
                  aria-label={`Open ${nameSupportingClause(clause)} in a new tab`}
                >
                  <ArrowUpRight />
                </a>
              </Button>
            </li>
          ))}
        </ul>
      )}
      <div className="flex gap-2">
        <Input
          type="search"
          aria-label="Words to search the documents for"
          placeholder="Words to look for"
          maxLength={300}
          value={words}
          onChange={({ target }) => setWords(target.value)}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || isComposing(event.nativeEvent)) return;
            event.preventDefault();
            if (canSearch) find();
          }}
        />
        <Button busy={pending} disabled={!canSearch} onClick={find}>
          <Search />
          Find clauses
        </Button>
      </div>
      <p role="status" className="text-muted text-xs empty:sr-only">
        {outcome?.ok &&
          (outcome.value.length ? `${countOf(outcome.value.length, "clause")} found.` : "No clause was found.")}
      </p>
      {outcome?.ok === false && <Notice tone="danger">{outcome.error}</Notice>}
      {!ticked.length && !changed.length && (
        <Choice
          required
          label="It needs no supporting clause"
          hint="The answer is then given whatever the documents say, even after they change."
          defaultChecked={stored?.grounds.length === 0}
        />
      )}
    </fieldset>
  );
}

function withoutRepeats(clauses: SupportingClause[]): SupportingClause[] {
  return [...new Map(clauses.map((clause) => [clause.id, clause])).values()];
}

type ChangedGroundProps = { earlier: SupportingClause; current: SupportingClause; isKept: boolean };

const LONGEST_HINT = 300;

/**
 * Asks which wording of a changed clause the curated answer is for. The editor must choose, because a wrong default
 * would give the answer to readers of the other wording.
 */
function ChangedGround({ earlier, current, isKept }: ChangedGroundProps): ReactNode {
  const choice = ({ id, text }: SupportingClause, label: string, defaultChecked: boolean): ReactNode => (
    <Choice
      type="radio"
      required
      name={`ground-${earlier.id}`}
      value={id}
      label={label}
      hint={text.length > LONGEST_HINT ? `${text.slice(0, LONGEST_HINT)}…` : text}
      defaultChecked={defaultChecked}
    />
  );
  return (
    <fieldset className="wrap-anywhere flex min-w-0 flex-col gap-2.5 rounded-xl border px-3 py-2.5">
      <legend className="float-left font-medium">
        <bdi>{nameSupportingClause(current)}</bdi> has changed. This text is for:
      </legend>
      {choice(current, "The wording in force", false)}
      {choice(earlier, "The earlier wording", isKept)}
    </fieldset>
  );
}
