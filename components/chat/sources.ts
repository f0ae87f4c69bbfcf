import { createContext } from "react";
import type { Citation } from "@/lib/answers/answer";
import type { CitedClause } from "./read-answer";

/** The cited words whose document is open, and the chip to which the focus returns. */
export type Source = { cited: CitedClause; chip: HTMLElement | null };

export const SourcesContext = createContext<{ shown?: Citation; show?: (source: Source) => void }>({});
