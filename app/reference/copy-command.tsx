"use client";

import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { copyText } from "@/components/ui/copy-text";

export function CopyCommand({ name, command }: { name: string; command: string }): ReactNode {
  const [copied, setCopied] = useState(false);
  return (
    <div className="rounded-lg border bg-subtle">
      <div className="flex items-center justify-between border-b py-0.5 pr-0.5 pl-3 font-medium text-muted text-xs">
        Example
        <Button
          variant="ghost"
          size="icon"
          aria-label={copied ? "Copied" : `Copy the example: ${name}`}
          onClick={() => copyText(command).then(setCopied)}
          onBlur={() => setCopied(false)}
        >
          {copied ? <Check /> : <Copy />}
        </Button>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls sideways, which a keyboard must be able to do. */}
      <pre tabIndex={0} className="overflow-x-auto rounded-b-lg p-3 font-mono text-xs leading-5">
        {command}
      </pre>
    </div>
  );
}
