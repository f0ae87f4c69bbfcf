import { type Booklet, fictionNotice } from "./booklet";

type Schedule = {
  customer: string;
  date: string;
  start: string;
  edition: string;
  premium: string;
  standard: string[][];
  water: string;
  accidental: string;
  away: string;
};

export const schedules: Booklet[] = [
  schedule({
    customer: "A",
    date: "2025-03-01",
    start: "1 March 2025",
    edition: "1 January 2024",
    premium: "£34.50",
    standard: [
      ["Buildings", "£400,000", "£150"],
      ["Contents", "£60,000", "£150"],
      ["Valuables", "£8,000", "£150"],
      ["Accommodation", "£30,000", "None"],
    ],
    water:
      "Escape of water (Home Policy clause 3.1) is included in your policy, so you are covered for damage caused by a burst pipe or a leaking appliance, with an excess of £350 for each claim. The limit is £50,000 for each claim.",
    accidental: "Accidental damage (Home Policy clause 3.3) is not included in your policy.",
    away: "Cover for belongings away from home (Home Policy clause 3.4) is included in your policy, up to £2,000 for each claim, with an excess of £75.",
  }),
  schedule({
    customer: "B",
    date: "2025-09-01",
    start: "1 September 2025",
    edition: "1 June 2025",
    premium: "£21.00",
    standard: [
      ["Buildings", "£275,000", "£250"],
      ["Contents", "£35,000", "£250"],
      ["Valuables", "£3,000", "£250"],
      ["Accommodation", "£20,000", "None"],
    ],
    water:
      "Escape of water (Home Policy clause 3.1) is not included in your policy, so you are not covered for damage caused by burst pipes or leaking appliances.",
    accidental:
      "Accidental damage (Home Policy clause 3.3) is included in your policy, up to £10,000 for each claim, with an excess of £100.",
    away: "Cover for belongings away from home (Home Policy clause 3.4) is not included in your policy.",
  }),
];

function schedule(own: Schedule): Booklet {
  const title = `Policy Schedule for Customer ${own.customer}`;
  return {
    file: `schedule-customer-${own.customer.toLowerCase()}.pdf`,
    title,
    runningTitle: title,
    date: own.date,
    pages: [
      [
        { kind: "banner", title, height: 135, lines: [] },
        fictionNotice,
        { kind: "section", number: "1", title: "Your policy" },
        {
          kind: "text",
          prose: [
            `Your policy started on ${own.start} and continues until it is cancelled. Your premium is ${own.premium} a month. Read this schedule with the Home Policy, edition of ${own.edition}.`,
          ],
        },
        { kind: "section", number: "2", title: "Your standard cover" },
        { kind: "table", widths: [0.4, 0.3, 0.3], header: ["Cover", "Limit", "Excess"], rows: own.standard },
        { kind: "section", number: "3", title: "Your optional cover" },
        { kind: "clause", number: "3.1", title: "Escape of water", prose: [own.water] },
        { kind: "clause", number: "3.2", title: "Accidental damage", prose: [own.accidental] },
        { kind: "clause", number: "3.3", title: "Belongings away from home", prose: [own.away] },
      ],
    ],
  };
}
