import type { Instead } from "@/lib/conversations/chat-message";
import { languageOfMessage } from "@/lib/search/language-of-message";

const SENTENCES = {
  en: {
    paused: "The assistant is paused at the moment. Leave your details, and a person will get back to you.",
    topic: "A person should help you with this. Leave your details, and someone will get back to you.",
  },
  de: {
    paused: "Der Assistent pausiert gerade. Hinterlassen Sie Ihre Kontaktdaten, dann meldet sich jemand bei Ihnen.",
    topic:
      "Dabei sollte Ihnen ein Mensch helfen. Hinterlassen Sie Ihre Kontaktdaten, dann meldet sich jemand bei Ihnen.",
  },
  fr: {
    paused: "L’assistant est en pause pour le moment. Laissez vos coordonnées, et une personne vous recontactera.",
    topic:
      "Il vaut mieux qu’une personne vous aide sur ce sujet. Laissez vos coordonnées, et nous vous recontacterons.",
  },
  es: {
    paused: "El asistente está en pausa en este momento. Deje sus datos y una persona se pondrá en contacto con usted.",
    topic: "Es mejor que le ayude una persona con esto. Deje sus datos y nos pondremos en contacto con usted.",
  },
} satisfies Record<string, Record<Instead, string>>;

const isSpoken = (code: string | undefined): code is keyof typeof SENTENCES => Object.hasOwn(SENTENCES, code ?? "");

/** What is said in place of an answer when the admin has written nothing: in the question's language, else the interface's. */
export function ownSentence(instead: Instead, question: string, interfaceLanguage?: string): string {
  const preferred = interfaceLanguage?.toLowerCase().split(/[-_]/)[0];
  return SENTENCES[[languageOfMessage(question, preferred), preferred].find(isSpoken) ?? "en"][instead];
}
