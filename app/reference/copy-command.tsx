"use client";

import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { copyText } from "@/components/ui/copy-text";

export function CopyCommand({ name, command }: { name: string; command: string }): ReactNode {
  const [copied, setCopied] = useState(false);
  return (
    <div className="flex items-start rounded-lg border bg-subtle p-1">
      <pre className="wrap-anywhere min-w-0 flex-1 whitespace-pre-wrap p-2 pr-0 font-mono text-xs leading-5">
        {command}
      </pre>
      <Button
        variant="ghost"
        size="icon"
        aria-label={copied ? "Copied" : `Copy the command: ${name}`}
        onClick={() => copyText(command).then(setCopied)}
        onBlur={() => setCopied(false)}
      >
        {copied ? <Check /> : <Copy />}
      </Button>
    </div>
  );
}
