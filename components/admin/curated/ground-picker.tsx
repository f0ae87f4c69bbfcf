"use client";

import { ArrowUpRight, Search } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import type { Outcome } from "@/components/admin/outcome";
import { useAction } from "@/components/admin/use-action";
import { useHydrated } from "@/components/admin/use-hydrated";
import { countOf } from "@/components/admin/wording";
import { isComposing } from "@/components/chat/is-composing";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import type { SourceClause } from "@/lib/insights/curated/curated";
import { nameSource, sourceAddress } from "./source-name";

export type GroundPickerProps = {
  slug: string;
  chosen: SourceClause[];
  suggestions: SourceClause[];
  search: (words: string) => Promise<Outcome<SourceClause[]>>;
};

/** Sends each ticked clause as `ground`. A search replaces only those that are not ticked. */
export function GroundPicker({
  slug,
  chosen,
  suggestions,
  search,
  question,
}: GroundPickerProps & { question: string }): ReactNode {
  const id = useId();
  const [ticked, setTicked] = useState(chosen.map((clause) => clause.id));
  const [shown, setShown] = useState(withoutRepeats([...chosen, ...suggestions]));
  const [words, setWords] = useState("");
  const { run, pending, outcome } = useAction<SourceClause[]>((found) =>
    setShown((before) => withoutRepeats([...before.filter((clause) => ticked.includes(clause.id)), ...found])),
  );
  const find = (): void => run(() => search(words.trim() || question));
  const canSearch = useHydrated() && Boolean(words.trim() || question.trim());
  return (
    <fieldset className="flex min-w-0 flex-col gap-2.5" aria-describedby={`${id}-hint`}>
      <legend className="font-medium">Clauses that it rests on</legend>
      <p id={`${id}-hint`} className="mt-1 text-muted text-xs">
        When one of these changes or goes, the answer comes up for review. Customers do not see them.
      </p>
      {shown.length > 0 && (
        <ul className="divide-y rounded-xl border">
          {shown.map((clause) => (
            <li key={clause.id} className="flex gap-2.5 px-3 py-2.5">
              <input
                id={id + clause.id}
                type="checkbox"
                name="ground"
                value={clause.id}
                className="mt-0.5 size-4 shrink-0 accent-accent"
                checked={ticked.includes(clause.id)}
                onChange={({ target }) =>
                  setTicked(target.checked ? [...ticked, clause.id] : ticked.filter((each) => each !== clause.id))
                }
              />
              <label htmlFor={id + clause.id} className="wrap-anywhere min-w-0 flex-1 cursor-pointer">
                <bdi className="font-medium">{nameSource(clause)}</bdi>
                <span dir="auto" className="mt-0.5 line-clamp-3 whitespace-pre-line font-serif text-muted">
                  {clause.text}
                </span>
              </label>
              <Button asChild size="icon" variant="ghost">
                <a
                  href={sourceAddress(slug, clause)}
                  target="_blank"
                  rel="noreferrer"
                  aria-label={`Open ${nameSource(clause)} in a new tab`}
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
    </fieldset>
  );
}

function withoutRepeats(clauses: SourceClause[]): SourceClause[] {
  return [...new Map(clauses.map((clause) => [clause.id, clause])).values()];
}
