import { type Quote, wordsIn } from "@/lib/answers/draft";
import { languageRules } from "@/lib/search/languages";
import { termOf, wordsOf } from "@/lib/search/terms";

type Party = "customer" | "business";

/** A pronoun, a few auxiliaries or a "to", and the verb. Only English puts them in so steady an order. */
const DOES =
  /\b(we|you)(?:['’]\w+)?(?: (?:can|could|may|might|shall|will|would|do|must|should|only|also|still|not|don['’]t|won['’]t|need|want|have|to))* ([a-z]{3,})\b/g;
/** Customers are less orderly, so a word of theirs is their own doing after an "I" among so many words before it. */
const REACH = 4;
const CUSTOMER = ["i", "we", "me", "us"];
/** "Can you just cancel?" is about the business, and "Do you charge for cancelling?" is not. */
const AFTER_YOU = /^(?:you|u)(?: (?:lot|guys|people|just|ever|really|simply|still|can|will|to))*$/;

/**
 * The models read "we may cancel" and "you may cancel" alike. Where the documents give a rule for each party, this leaves
 * out the one that was not asked about. A customer's "I" is a document's "you". Cover is kept, since "we pay" bears on "do I pay?".
 */
export function withoutOtherParty(question: string, quotes: Quote[]): Quote[] {
  const asked = askedOf(question);
  const doers = quotes.map((quote) =>
    doersIn(`${quote.clause.path.at(-1)}. ${wordsIn(quote)}`).filter(([verb]) => asked.has(verb)),
  );
  const isAsked = ([verb, party]: [string, Party]): boolean => asked.get(verb) === party;
  const answered = doers
    .flat()
    .filter(isAsked)
    .map(([verb]) => verb);
  return quotes.filter(({ clause }, at) => {
    const own = doers[at] ?? [];
    return clause.stance !== null || own.some(isAsked) || !own.some(([verb]) => answered.includes(verb));
  });
}

/** Who is to do what each word of a question says. With no pronoun, "cancel my policy" is the customer's own doing. */
function askedOf(question: string): Map<string, Party> {
  const words = wordsOf(question);
  return new Map(
    words.flatMap((word, at): [string, Party][] => {
      const before = words.slice(Math.max(0, at - REACH), at);
      const isTheirs = before.some((_, from) => AFTER_YOU.test(before.slice(from).join(" ")));
      const isOwn = before.some((each) => CUSTOMER.includes(each)) || words[at + 1] === "my";
      const party = isTheirs ? "business" : isOwn ? "customer" : undefined;
      return party ? [[stemOf(word), party]] : [];
    }),
  );
}

/** Each verb of a document's words, with who does it. */
function doersIn(text: string): [string, Party][] {
  return [...text.toLowerCase().matchAll(DOES)]
    .filter(([, , verb = ""]) => !languageRules("en").stopWords.has(verb) && !verb.endsWith("ed"))
    .map(([, pronoun, verb = ""]) => [stemOf(verb), pronoun === "you" ? "customer" : "business"]);
}

function stemOf(verb: string): string {
  return termOf(verb, languageRules("en"));
}
