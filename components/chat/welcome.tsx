import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { wording } from "./wording";

export function Welcome({ starters, onAsk }: { starters: string[]; onAsk: (question: string) => void }): ReactNode {
  return (
    <div className="flex min-h-[100cqh] flex-col justify-center py-8">
      <h2 className="font-semibold text-2xl tracking-tight">{wording.chat.greeting}</h2>
      <p className="mt-2 max-w-md text-answer text-muted">{wording.chat.introduction}</p>
      {starters.length > 0 && (
        <ul aria-label={wording.chat.starters} className="mt-7 divide-y overflow-hidden rounded-xl border">
          {[...new Set(starters)].map((starter) => (
            <li key={starter}>
              <button
                type="button"
                onClick={() => onAsk(starter)}
                className="group flex min-h-12 w-full items-center gap-3 px-4 py-2.5 text-start text-answer outline-offset-[-3px] hover:bg-subtle focus-visible:rounded-xl"
              >
                <span dir="auto" className="wrap-anywhere flex-1">
                  {starter}
                </span>
                <ArrowRight className="size-4 shrink-0 text-muted group-hover:text-accent" />
              </button>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
