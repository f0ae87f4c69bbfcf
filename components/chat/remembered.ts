import type { ChatSession } from "@/lib/access/chat-session";

/** Who asks: a sample customer's id, or VISITOR. Outside the sample there is only the visitor. */
export type Persona = string;
export const VISITOR: Persona = "visitor";

/** `conversationId` is set once its first question has been asked. */
export type Seat = { session: ChatSession; conversationId?: string };

type Remembered = { persona: Persona; seats: Record<Persona, Seat | undefined> };

/** Stands in where the browser refuses storage, as it may in a frame. The chat then lasts until a reload. */
const inMemory = new Map<string, string>();

const keyOf = (slug: string): string => `fineprint:${slug}`;

function read(key: string): string | undefined {
  try {
    return inMemory.get(key) ?? localStorage.getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** This browser's sessions with a workspace, without those that have run out. */
export function recall(slug: string): Remembered {
  try {
    const { persona, seats }: Remembered = JSON.parse(read(keyOf(slug)) ?? "");
    const live = Object.entries(seats).filter(([, seat]) => seat && seat.session.expiresAt * 1000 > Date.now());
    return { persona, seats: Object.fromEntries(live) };
  } catch {
    return { persona: VISITOR, seats: {} };
  }
}

export function remember(slug: string, persona: Persona, seat: Seat): void {
  const text = JSON.stringify({ persona, seats: { ...recall(slug).seats, [persona]: seat } });
  try {
    localStorage.setItem(keyOf(slug), text);
    inMemory.delete(keyOf(slug));
  } catch {
    inMemory.set(keyOf(slug), text);
  }
}
