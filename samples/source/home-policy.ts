import { type Block, type Booklet, fictionNotice } from "./booklet";
import { coverPages } from "./home-policy-cover";

export type Edition = {
  date: string;
  printedDate: string;
  unoccupiedDays: number;
  reportDays: number;
  leakSearchLimit: string;
  lockLimit: string;
};

export const editions: Edition[] = [
  {
    date: "2024-01-01",
    printedDate: "1 January 2024",
    unoccupiedDays: 60,
    reportDays: 30,
    leakSearchLimit: "£5,000",
    lockLimit: "£500",
  },
  {
    date: "2025-06-01",
    printedDate: "1 June 2025",
    unoccupiedDays: 30,
    reportDays: 21,
    leakSearchLimit: "£7,500",
    lockLimit: "£750",
  },
];

export function homePolicy(edition: Edition): Booklet {
  return {
    file: `home-policy-${edition.date.slice(0, 7)}.pdf`,
    title: "Home Policy",
    runningTitle: `Home Policy, edition of ${edition.printedDate}`,
    date: edition.date,
    pages: [
      frontPage(edition),
      aboutPage,
      ...coverPages(edition),
      exclusionsPage,
      claimsPage(edition),
      definitionsPage(edition),
    ],
  };
}

function clause(number: string, title: string, ...prose: (string | string[])[]): Block {
  return { kind: "clause", number, title, prose };
}

function frontPage({ printedDate }: Edition): Block[] {
  return [
    {
      kind: "banner",
      title: "Home Policy",
      height: 330,
      lines: ["Buildings and contents insurance", `Effective from ${printedDate}`],
    },
    fictionNotice,
    { kind: "section", title: "Contents" },
    { kind: "contents" },
  ];
}

const aboutPage: Block[] = [
  { kind: "section", number: "1", title: "About your policy" },
  clause(
    "1.1",
    "Your contract",
    "Your contract with us is this wording together with your schedule. Where the two differ, your schedule applies. Words with a special meaning are explained in section 8 (Definitions).",
  ),
  clause(
    "1.2",
    "Standard and optional cover",
    "Every policy includes section 2 (Standard cover) and section 4 (Extra benefits). A cover in section 3 (Optional cover) applies only if your schedule shows it as included.",
  ),
  clause(
    "1.3",
    "Limits and the excess",
    "The most we pay for your buildings and for your contents is shown in your schedule. We take the excess shown in your schedule off each claim. If one event damages both buildings and contents, you pay only one excess, the higher of the two.",
  ),
  clause(
    "1.4",
    "Which edition applies",
    "You keep the edition of this wording that was in force on the day your policy started. A later edition applies to you only if we send you a new schedule that says so.",
  ),
  clause(
    "1.5",
    "Changes you must tell us about",
    "You must tell us within 14 days if:",
    [
      "you move to another address;",
      "you let your home or take in a lodger;",
      "you start building work that costs more than £20,000; or",
      "your home becomes unoccupied.",
    ],
    "We may then change your premium or your cover. If you do not tell us, we may reduce or refuse a claim that the change has affected.",
  ),
  clause(
    "1.6",
    "Looking after your home",
    "You must keep your home in good repair and take reasonable care to prevent loss. If you are away for more than 7 days between 1 November and 31 March, you must either keep the heating at 12°C or above, or turn off the water at the mains.",
  ),
  clause(
    "1.7",
    "Paying your premium",
    "You pay monthly by direct debit. If a payment fails, we will write to you and try again after 10 days. If that payment also fails, we may cancel the policy under clause 7.2.",
  ),
];

const exclusionsPage: Block[] = [
  { kind: "section", number: "5", title: "General exclusions" },
  { kind: "text", prose: ["These exclusions apply to every section of this policy."] },
  clause(
    "5.1",
    "Wear and tear",
    "We do not cover damage that happens gradually, including wear and tear, rust, rot, damp, mould and fading.",
  ),
  clause(
    "5.2",
    "Pests",
    "We do not cover damage caused by insects, mice, rats, squirrels or birds, or the cost of removing them. A fire that they cause is still covered under clause 2.1.",
  ),
  clause(
    "5.3",
    "Poor workmanship",
    "We do not cover damage caused by faulty design, faulty materials or poor workmanship, including work that you do yourself.",
  ),
  clause(
    "5.4",
    "Breakdown",
    "We do not cover the mechanical or electrical breakdown of a boiler, an appliance or any other equipment.",
  ),
  clause(
    "5.5",
    "Deliberate damage",
    "We do not cover loss or damage caused on purpose by you, your guests or your tenants.",
  ),
  clause(
    "5.6",
    "Business use",
    "We do not cover stock, tools or money held for a trade or business. A computer and office furniture that you own and use to work from home count as contents.",
  ),
  clause(
    "5.7",
    "Earlier damage",
    "We do not cover loss or damage that happened, or had begun, before the start date in your schedule.",
  ),
  clause(
    "5.8",
    "Matching items",
    "We do not pay to replace undamaged parts of a set, suite or fitted kitchen because they no longer match the parts that we have repaired or replaced.",
  ),
  clause(
    "5.9",
    "War and radiation",
    "We do not cover loss or damage caused by war, invasion or radioactive contamination.",
  ),
];

function claimsPage({ reportDays }: Edition): Block[] {
  return [
    { kind: "section", number: "6", title: "Making a claim" },
    clause("6.1", "How to claim", "To make a claim, follow these steps:"),
    {
      kind: "steps",
      steps: [
        "Make your home safe and stop further damage, for example by turning off the water or the power.",
        "Report any theft or vandalism to the police within 24 hours, and note the crime reference.",
        "Photograph the damage, and keep damaged items until we say that you can throw them away.",
        `Tell us through your online account within ${reportDays} days of discovering the loss or damage.`,
        "Wait for our agreement before you order permanent repairs or replacements.",
      ],
    },
    clause(
      "6.2",
      "Emergency repairs",
      "You may spend up to £300 on urgent temporary repairs without asking us first. Keep the receipts, and we will add the cost to a claim that we accept.",
    ),
    clause(
      "6.3",
      "How we settle claims",
      "We choose whether to repair, replace or pay cash. We replace contents as new, except clothes and linen more than 3 years old, for which we pay their second-hand value. We pay within 10 working days of agreeing the amount, less the excess (see clause 1.3).",
    ),
    clause(
      "6.4",
      "Dishonest claims",
      "If you make a false or exaggerated claim, we will pay none of it and may end your policy.",
    ),
    { kind: "section", number: "7", title: "Cancelling and complaining" },
    clause(
      "7.1",
      "If you cancel",
      "If you cancel within 14 days of the start date and have not claimed, we refund your premium in full. After that you may cancel at any time, and we refund the unused days less a fee of £25.",
    ),
    clause(
      "7.2",
      "If we cancel",
      "We may cancel your policy with 21 days of written notice if you do not pay your premium.",
    ),
    clause(
      "7.3",
      "Complaints",
      "Send a complaint through your online account. We acknowledge it within 3 working days and give you our final answer within 4 weeks.",
    ),
  ];
}

function definitionsPage({ unoccupiedDays }: Edition): Block[] {
  const meanings: [string, string][] = [
    ["Accidental damage", "sudden, unintended and visible damage from a single event."],
    [
      "Buildings",
      "the structure of your home with its fixtures, fitted kitchens and bathrooms, and the garages, sheds, drives, walls, gates and fences on its land.",
    ],
    [
      "Contents",
      "the furniture, carpets, appliances, clothes and other belongings that you own and keep in your home. Motor vehicles and animals are not contents.",
    ],
    ["Excess", "the first part of each claim, which you pay yourself."],
    ["Flood", "water that enters your home at or below ground level from a river, a lake, the sea or heavy rain."],
    ["Home", "the house or flat at the address that you have insured with us."],
    ["Schedule", "the document that we send you to show your own cover, limits and excess."],
    [
      "Storm",
      "wind with gusts of at least 55 mph, rain of at least 25 mm in an hour, or hail that is hard enough to break glass.",
    ],
    [
      "Unoccupied",
      `that nobody has slept in your home for more than ${unoccupiedDays} days in a row. Daytime visits do not count as living there.`,
    ],
    ["Valuables", "jewellery, watches, works of art, and collections of stamps or coins."],
    ["You", "the policyholder named in the schedule, and the family who live with them."],
  ];
  return [
    { kind: "section", number: "8", title: "Definitions" },
    ...meanings.map(([term, meaning], at) => clause(`8.${at + 1}`, term, `“${term}” means ${meaning}`)),
  ];
}
