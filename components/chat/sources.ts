import { createContext } from "react";
import type { Citation } from "@/lib/answers/answer";

/** A citation whose document is open, and the chip to which the focus returns. */
export type Source = { citation: Citation; chip: HTMLElement | null };

export const SourcesContext = createContext<{ shown?: Citation; show?: (source: Source) => void }>({});
