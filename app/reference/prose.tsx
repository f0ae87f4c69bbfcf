import type { ReactNode } from "react";
import { WithCode } from "@/components/ui/with-code";

/** A description from the OpenAPI file, of whose Markdown we use only code spans. */
export function Prose({ text }: { text: string }): ReactNode {
  return <WithCode codeClassName="font-mono text-[0.8125rem] text-ink">{text}</WithCode>;
}
