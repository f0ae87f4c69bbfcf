"use client";

import { type ReactNode, useEffect } from "react";
import type { Language } from "./languages/choose-language";
import { french } from "./languages/french";
import { german } from "./languages/german";
import { spanish } from "./languages/spanish";
import { WordingContext } from "./use-wording";
import { type Wording, wording } from "./wording";

const WORDINGS: Record<Language, Wording> = { en: wording, de: german, fr: french, es: spanish };

export function InLanguage({ language, children }: { language: Language; children: ReactNode }): ReactNode {
  // The layout is shared with the console and says English. Cards and dialogs lie outside the element below.
  useEffect(() => {
    document.documentElement.lang = language;
  }, [language]);
  return (
    <WordingContext value={WORDINGS[language]}>
      <div lang={language}>{children}</div>
    </WordingContext>
  );
}
