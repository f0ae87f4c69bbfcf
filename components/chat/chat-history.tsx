import type { ComponentProps, ReactNode } from "react";
import { OnDemand } from "./on-demand";
import type { HistorySheet } from "./sheets/history-sheet";

/** The sheet of earlier conversations, whose script is fetched as it opens. */
export function ChatHistory({ onClose, ...props }: ComponentProps<typeof HistorySheet>): ReactNode {
  return <OnDemand onClose={onClose}>{(sheets, close) => <sheets.HistorySheet {...props} onClose={close} />}</OnDemand>;
}
