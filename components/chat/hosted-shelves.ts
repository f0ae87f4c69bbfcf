import { browserShelf, type Shelf } from "./shelf";

export type HostedShelves = Record<"browser" | "tab" | "posted", Shelf>;

/** Where the answer to a form POST leaves the identity token, for the page that it then opens. */
export const postedKey = (slug: string): string => `fineprint:${slug}:posted`;

/** A visitor is remembered by the browser, and a signed-in customer only by the tab. */
export function hostedShelves(slug: string): HostedShelves {
  return {
    browser: browserShelf("localStorage", `fineprint:${slug}`),
    tab: browserShelf("sessionStorage", `fineprint:${slug}`),
    posted: browserShelf("sessionStorage", postedKey(slug)),
  };
}
