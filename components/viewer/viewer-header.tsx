import { ArrowLeft, X } from "lucide-react";
import type { ReactNode } from "react";
import { useWording } from "@/components/chat/use-wording";
import { IconButton } from "./icon-button";

type ViewerHeaderProps = { title?: string; detail?: string; onClose?: () => void; children?: ReactNode };

/** Beside the chat the document is closed. Where it covers the chat, one goes back. */
export function ViewerHeader({ title, detail, onClose, children }: ViewerHeaderProps): ReactNode {
  const wording = useWording();
  return (
    <div className="flex h-14 shrink-0 items-center gap-1 border-b px-2">
      {onClose && (
        <IconButton label={wording.viewer.back} onClick={onClose} className="lg:hidden">
          <ArrowLeft />
        </IconButton>
      )}
      <div className="min-w-0 flex-1 px-2.5">
        <h2 dir="auto" title={title} className="w-fit max-w-full truncate font-semibold">
          {title ?? wording.viewer.document}
        </h2>
        {detail && <p className="truncate text-muted text-xs">{detail}</p>}
      </div>
      {children}
      {onClose && (
        <IconButton label={wording.viewer.close} onClick={onClose} className="max-lg:hidden">
          <X />
        </IconButton>
      )}
    </div>
  );
}
