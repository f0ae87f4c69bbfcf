import { History, SquarePen, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { IconButton } from "@/components/viewer/icon-button";
import { useWording } from "./use-wording";

type HeaderButtonsProps = { disabled?: boolean; onHistory?: () => void; onNew?: () => void; onClose?: () => void };

export function HeaderButtons({ disabled, onHistory, onNew, onClose }: HeaderButtonsProps): ReactNode {
  const { chat, history } = useWording();
  return (
    <>
      <IconButton label={history.title} disabled={disabled} onClick={onHistory}>
        <History />
      </IconButton>
      <Button
        variant="ghost"
        size="sm"
        title={chat.newConversation}
        disabled={disabled}
        onClick={onNew}
        className="@max-lg:aspect-square @max-lg:px-0"
      >
        <SquarePen />
        <span className="@max-lg:sr-only">{chat.newConversation}</span>
      </Button>
      {onClose && (
        <IconButton label={chat.close} onClick={onClose}>
          <X />
        </IconButton>
      )}
    </>
  );
}
