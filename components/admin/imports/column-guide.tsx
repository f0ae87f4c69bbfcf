import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";

type ColumnGuideProps = { about: string; columns: Record<string, string>; template: string };

export function ColumnGuide({ about, columns, template }: ColumnGuideProps): ReactNode {
  return (
    <section aria-labelledby="columns" className="flex flex-col gap-3 rounded-xl border p-4">
      <h2 id="columns" className="font-semibold">
        What goes in the file
      </h2>
      <p className="text-muted">{about}</p>
      <dl className="grid grid-cols-[auto_1fr] gap-x-3 gap-y-2 text-xs">
        {Object.entries(columns).map(([column, meaning]) => (
          <div key={column} className="contents">
            <dt className="font-medium">{column}</dt>
            <dd className="text-muted">{meaning}</dd>
          </div>
        ))}
      </dl>
      <Button asChild className="mt-1 self-start">
        <a href={template} download>
          <Download />
          Download a template
        </a>
      </Button>
    </section>
  );
}
