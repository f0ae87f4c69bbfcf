const OPTIONAL =
  /\b(?:optional (?:cover|extra|benefit|section|extension)|add-on|zusatz(?:deckung|versicherung|baustein)|garanties? (?:facultative|optionnelle)|coberturas? opcional)|\(optional\)|附加险/i;

/** The heading, among those above a clause, that marks it as cover which a customer may not have bought. */
export function optionalHeading(headings: string[]): string | undefined {
  return headings.findLast((heading) => OPTIONAL.test(heading));
}
