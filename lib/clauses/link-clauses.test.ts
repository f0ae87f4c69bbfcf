import { describe, expect, test } from "vitest";
import { links, onPage, row, sides } from "./testing/write-blocks";

describe("refers", () => {
  const numbered = ["# 9. Limits", "9.1 Once a year.", "9.3 Not for:", "(a) races;", "(b) hire.", "# 10. Claims"];

  test.each([
    ["We pay, subject to clause 9.3.", [["clause 9.3", "9.3 Not for:"]]],
    ["See 9.3(b).", [["9.3(b)", "(b) hire."]]],
    [
      "Clauses 9.1 and 9.3 apply.",
      [
        ["Clauses 9.1", "9.1 Once a year."],
        ["9.3", "9.3 Not for:"],
      ],
    ],
    ["Es gilt Ziffer 9.1 entsprechend.", [["Ziffer 9.1", "9.1 Once a year."]]],
    ["Voir l'article 9.1 du contrat.", [["article 9.1", "9.1 Once a year."]]],
    ["Según la cláusula 9.1 de la póliza.", [["cláusula 9.1", "9.1 Once a year."]]],
    ["See “Limits” first.", [["Limits", "9. Limits"]]],
    ["It is in the Limits section.", [["Limits", "9. Limits"]]],
    ["As in section 9 of the Road Traffic Act.", []],
    ["Es gilt § 9 Abs. 2 StVG.", []],
    ["Voir l'article 9 du Code de la route.", []],
    ["It charges in 9.1 hours.", []],
    ["See clause 8.4.", []],
    ["You will see limits on the display.", []],
  ])("%s", (sentence, expected) => {
    expect(links("refers", [numbered, sentence])).toEqual(expected);
  });

  test("a number that restarts means the nearest, unless its part is named", () => {
    const part = (name, last) => [`# Teil ${name}`, `1.1 Rad ${name} ist rot.`, `1.2 ${last}`];
    expect(
      links("refers", [part("A", "Nichts."), part("B", "Siehe Abschnitt 1.1 und auch Abschnitt 1.1 Teil A.")]),
    ).toEqual([
      ["Abschnitt 1.1", "1.1 Rad B ist rot."],
      ["Abschnitt 1.1", "1.1 Rad A ist rot."],
    ]);
  });

  test("a letter means the neighbour in the same list", () => {
    const written = [
      "1. Bring:",
      "a. a card;",
      "b. a lock.",
      "2. We lend:",
      "a. a helmet;",
      "b. a bag for the item in a. above.",
    ];
    expect(links("refers", written)).toEqual([["a", "a. a helmet;"]]);
  });

  test("a page is the printed one, and the sentence picks the heading on it", () => {
    const pages = [undefined, "1", "2"].map((printed) => ({ width: 1, height: 1, printed }));
    const written = [onPage(2, "# Hire", "For late returns, see page 2."), onPage(3, "# Deposits", "# Late returns")];
    expect(links("refers", written, pages)).toEqual([["page 2", "Late returns"]]);
  });

  test("a chapter wins over its line in a summary", () => {
    const written = [
      "# Summary",
      "## Section 1: Theft",
      "# Help",
      "See Section 1.",
      "# Section 1: Stolen bicycles",
      "- at home",
    ];
    expect(links("refers", written)).toEqual([["Section 1", "Section 1: Stolen bicycles"]]);
  });

  test("a Chinese article is this law's or another's", () => {
    const written = [
      "第一条 车辆应当上锁。",
      "第二条 依照《道路法》第三条、第一条处理。",
      "第三条 违反本法第一条的，予以警告。",
    ];
    expect(links("refers", written)).toEqual([["第一条", "第一条 车辆应当上锁。"]]);
  });
});

describe("defines", () => {
  test.each([
    [['"Approved lock" means a lock on our list.']],
    [["# Definitions", "**Approved lock** A lock on our list."]],
    [["# Glossary", row({ Word: "Approved lock", Meaning: "A lock on our list." })]],
    [['Use a lock on our list (an "Approved Lock").']],
  ])("the first use of a term leads to %j", (definition) => {
    const found = links("defines", [definition, "# Theft", "Use approved locks. An approved lock is cheap."]);
    expect(found).toEqual([["approved locks", expect.stringContaining("on our list")]]);
  });

  test("a term that is everywhere is left out", () => {
    const uses = Array.from({ length: 30 }, (_, n) => `${n + 1}. The Rider pays${n === 0 ? " the Deposit" : ""}.`);
    const written = ['"Rider" means the hirer.', '"Deposit" means £50.', "# Terms", uses];
    expect(links("defines", written)).toEqual([["Deposit", '"Deposit" means £50.']]);
  });

  test("so are the other names that its definition gives", () => {
    const uses = Array.from({ length: 30 }, (_, n) => `${n + 1}. Then we mend it${n === 0 ? " in our shop" : ""}.`);
    expect(links("defines", ['Here "we" and "our" mean the shop.', "# Terms", uses])).toEqual([]);
  });

  test("where the term has a capital, the plain word is not it", () => {
    const written = [
      '"Term" means a year.',
      "# Hire",
      "1. In the Term.",
      "2. After the Term.",
      "3. Any term may change.",
    ];
    expect(links("defines", written).map(([words]) => words)).toEqual(["Term", "Term"]);
  });

  test("Chinese terms are found without spaces", () => {
    const written = ["第一条 本条例所称电动车，是指以电池驱动的车辆。", "第二条 骑电动车应当戴头盔。"];
    expect(links("defines", written)).toEqual([["电动车", written[0]]]);
  });
});

describe("excludes", () => {
  test("a peril leads to the exclusions of its own row only", () => {
    const rows = [
      sides(1, ["1. Theft."], ["Loss:", "- by a guest", "- from a car"]),
      sides(2, ["2. Flood."], []),
      sides(3, ["3. Fire."], ["Scorching."]),
    ];
    expect(links("excludes", ["# Causes", ...rows])).toEqual([
      ["1. Theft.", "by a guest"],
      ["1. Theft.", "from a car"],
      ["3. Fire.", "Scorching."],
    ]);
  });

  test("cover leads to the exclusions of its section, however they are marked", () => {
    const written = [
      "# Theft",
      "We replace it.",
      "## What is not covered",
      "- keys",
      "# Fire",
      "2.1 We mend it.",
      "2.2 We do not pay for soot.",
    ];
    expect(links("excludes", written)).toEqual([
      ["Theft", "keys"],
      ["2.1 We mend it.", "2.2 We do not pay for soot."],
    ]);
  });

  test("one answer among many is not the exclusion of the others", () => {
    const answers = ["When?", "Where?", "How much?", "What is not covered?"].flatMap((question) => [
      `## ${question}`,
      "Ask us.",
    ]);
    expect(links("excludes", ["# Help", answers, "# Contact", "Call us.", "- by day"])).toEqual([]);
  });

  test("a chapter of general exclusions is not tied to every other", () => {
    expect(links("excludes", ["# Policy", "## Claims", "Call us.", "## General exclusions", "- war"])).toEqual([]);
  });
});

test("steps lead to the warnings of their own section", () => {
  const written = [
    "# Battery",
    "WARNING: It can burn.",
    "- 1. Unclip it.",
    "Note: It is heavy.",
    "# Bell",
    "- 1. Ring it.",
  ];
  expect(links("warns", written)).toEqual([["1. Unclip it.", "WARNING: It can burn."]]);
});

test("a subsection's steps take the warning that opens the section around it", () => {
  const written = ["# Battery", "Charge it indoors.", "CAUTION: It gets hot.", "## Removal", "- 1. Unclip it."];
  expect(links("warns", written).map(([from]) => from)).toEqual(["Battery", "1. Unclip it."]);
});

describe("amends", () => {
  const wording = ["# Roadside help", "We fetch you.", "# 5. Tyres", "5.1 Punctures cost £5.", "# Supplement"];

  test.each([
    ["Clause 5.1 is deleted.", ["5.1 Punctures cost £5."]],
    ["Abweichend von 5.1 zahlen wir alles.", ["5.1 Punctures cost £5."]],
    ["All references to Roadside help are deleted.", ["Roadside help"]],
    ["Tyres under clause 5.1 are replaced free.", []],
    ["Your photos are deleted after a year.", []],
  ])("%s", (sentence, amended) => {
    expect(links("amends", [wording, sentence])).toEqual(amended.map((from) => [from, "Supplement"]));
  });

  test("a heading may announce the change", () => {
    const found = links("amends", [wording, "## THE “Roadside help” IS DELETED"]);
    expect(found).toEqual([["Roadside help", "THE “Roadside help” IS DELETED"]]);
  });

  test("an add-on that extends a long section is linked from its head alone", () => {
    const section = ["# 4 Diebstahl", ...[1, 2, 3, 4, 5].map((n) => `4.${n} Das Rad ist versichert.`)];
    expect(links("amends", [section, "# Zusatz", "In Erweiterung von Abschnitt 4 auch der Helm."])).toEqual([
      ["4 Diebstahl", "Zusatz"],
    ]);
  });

  test("replaced wording leads to the notice and to the new wording", () => {
    const supplement = ["“Roadside help” is replaced as follows:", "## Roadside help", "We send a taxi."];
    expect(links("amends", [wording, supplement])).toEqual([
      ["Roadside help", "Supplement"],
      ["Roadside help", "Roadside help"],
    ]);
  });
});
