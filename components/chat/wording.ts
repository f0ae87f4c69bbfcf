import type { Mode, Sentence, Stage } from "@/lib/answers/answer";
import type { LinkKind } from "@/lib/clauses/clause";

type Edition = { number: number; effectiveFrom: string | null; effectiveTo: string | null };

const locale = "en-GB";
const day = (iso: string): string => new Date(iso).toLocaleDateString(locale, { dateStyle: "long", timeZone: "UTC" });

function edition({ number, effectiveFrom: from, effectiveTo: to }: Edition): string {
  if (from && to) return `Edition of ${day(from)} to ${day(to)}`;
  if (from) return `Edition of ${day(from)}`;
  return to ? `Edition ${number}, until ${day(to)}` : `Edition ${number}`;
}

/** Every word that the chat and the viewer show to a customer, apart from the server's own sentences. */
export const wording = {
  edition,
  page: (number: number): string => `Page ${number}`,
  stances: { covered: "Covered", excluded: "Not covered" },
  retry: "Try again",
  loading: "Loading",
  errors: {
    offline: "The server could not be reached. Check your connection and try again.",
    server: "The server could not answer just now. Try again in a moment.",
    cutOff: "The connection was lost before the answer was complete.",
  },
  chat: {
    assistant: "Automated assistant",
    greeting: "How can we help?",
    introduction: "Ask in your own words. Each answer comes from our documents, and shows you the exact wording.",
    starters: "Suggested questions",
    conversation: "Conversation",
    newConversation: "New conversation",
    question: "Your question",
    placeholder: "Ask a question",
    send: "Send",
    tooLong: (over: number): string =>
      `The question is too long by ${over.toLocaleString(locale)} ${over === 1 ? "character" : "characters"}.`,
    caution: "Check the cited wording before you rely on an answer.",
    you: "You asked:",
    unavailable: "The chat could not be opened",
    ended: "This session has ended. Start a new one to ask your question.",
    restart: "Start a new session",
    stages: {
      searching: "Searching the documents",
      reading: "Reading the clauses",
      writing: "Writing and checking the answer",
    } satisfies Record<Stage, string>,
  },
  answer: {
    also: "Also applies",
    modes: {
      quoted: "Quoted word for word from the documents",
      written: "Written by AI and checked against the cited wording",
    } satisfies Record<Mode, string>,
    reasons: {
      own: "Your document",
      refers: "Referred to",
      defines: "Definition",
      excludes: "Exclusion",
      warns: "Warning",
      amends: "Amendment",
    } satisfies Record<NonNullable<Sentence["reason"]>, string>,
    notFound: "Not in the documents",
    rephrase: "Try asking in other words.",
    rephraseOrContact: "Try asking in other words, or put it to a person.",
    contact: "Talk to a person",
    source: (label: string, title: string): string => `Source: ${label}, ${title}`,
    closedSource: "Source no longer available",
    openDocument: "Show in document",
  },
  sample: {
    fictional: "Fictional sample",
    note: "Each customer holds a different policy.",
    askAs: "Ask as",
    visitor: "Visitor",
  },
  viewer: {
    document: "Document",
    content: "Document text",
    back: "Back to the chat",
    close: "Close the document",
    ask: "Ask a question",
    unavailable: "This document cannot be opened",
    retired: "This document is retired. It is kept for reference, and new answers do not use it.",
    publications: { draft: "This edition is a draft.", withdrawn: "This edition has been withdrawn." },
    outline: "Outline",
    noOutline: "This document has no headings.",
    previousPage: "Previous page",
    nextPage: "Next page",
    pageNumber: "Page number",
    ofPages: (count: number): string => `of ${count}`,
    zoomIn: "Zoom in",
    zoomOut: "Zoom out",
    download: "Download the original",
    livePage: "Open the live page",
    permalink: "Link to this clause",
    copied: "Link copied",
    showClause: (name: string): string => `Show ${name}`,
    backTo: (name: string): string => `Back to ${name}`,
    clause: "the clause",
    readWith: "Read with",
    earlier: "Show earlier text",
    later: "Show more",
    links: {
      refers: "See",
      defines: "Definition",
      excludes: "Exclusion",
      warns: "Warning",
      amends: "Amendment",
    } satisfies Record<LinkKind, string>,
  },
};
