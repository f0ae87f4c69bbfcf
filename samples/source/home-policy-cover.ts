import type { Block, CoverRow } from "./booklet";
import type { Edition } from "./home-policy";

/** Sections 2 to 4, which set what is covered beside what is not. */
export function coverPages(edition: Edition): Block[][] {
  return [
    [
      { kind: "section", number: "2", title: "Standard cover" },
      {
        kind: "text",
        prose: [
          "We cover your buildings and contents against the events below, up to the limits in your schedule. Section 5 (General exclusions) also applies.",
        ],
      },
      { kind: "cover", rows: standardCover },
    ],
    [
      { kind: "section", number: "3", title: "Optional cover" },
      {
        kind: "text",
        prose: [
          "Each cover in this section applies only if your schedule shows it as included. Your schedule also shows its limit and its excess.",
        ],
      },
      { kind: "cover", rows: optionalCover(edition) },
    ],
    [
      { kind: "section", number: "4", title: "Extra benefits" },
      { kind: "text", prose: ["These benefits come with every policy, and you pay no excess on them."] },
      { kind: "cover", rows: extraBenefits(edition) },
    ],
  ];
}

const standardCover: CoverRow[] = [
  {
    number: "2.1",
    title: "Fire and smoke",
    covered: ["We pay for loss or damage caused by fire, smoke, explosion or lightning."],
    notCovered: [
      "We do not pay for:",
      ["scorching or melting where there was no flame;", "smoke stains that build up over time."],
    ],
  },
  {
    number: "2.2",
    title: "Storm",
    covered: [
      "We pay for loss or damage caused by a storm, including rain that comes in through a roof that the storm has damaged.",
    ],
    notCovered: [
      "We do not pay for storm damage to:",
      ["fences, gates or hedges;", "contents left in the open;", "a felt roof that is more than 15 years old."],
    ],
  },
  {
    number: "2.3",
    title: "Flood",
    covered: ["We pay for loss or damage caused by a flood, and for drying and cleaning your home afterwards."],
    notCovered: [
      "We do not pay under this clause for:",
      ["groundwater that rises gradually;", "water from your own plumbing (see clause 3.1)."],
    ],
  },
  {
    number: "2.4",
    title: "Theft and vandalism",
    covered: [
      "We pay for contents stolen from your home, and for damage caused by thieves or vandals.",
      "For valuables, we pay up to the valuables limit in your schedule.",
    ],
    notCovered: [
      "We do not pay for theft or vandalism:",
      [
        "while your home is unoccupied;",
        "by a guest, a lodger or a tenant;",
        "from a shed or garage that was not locked.",
      ],
    ],
  },
  {
    number: "2.5",
    title: "Subsidence",
    covered: ["We pay for damage caused by the ground beneath your home sinking, swelling or slipping."],
    notCovered: [
      "We do not pay for:",
      ["cracks from new buildings settling;", "damage caused by coastal or river erosion."],
    ],
  },
  {
    number: "2.6",
    title: "Falling trees and impact",
    covered: [
      "We pay for damage when a falling tree, an aerial or a vehicle hits your home, and for removing the part of a tree that hit it.",
    ],
    notCovered: [
      "We do not pay for:",
      ["damage caused while a tree is being cut;", "removing a fallen tree that damaged nothing."],
    ],
  },
];

function optionalCover({ leakSearchLimit }: Edition): CoverRow[] {
  return [
    {
      number: "3.1",
      title: "Escape of water",
      covered: [
        "If your schedule shows this cover, we pay for damage to your buildings and contents caused by water that escapes suddenly from a burst pipe, a tank, a heating system, a washing machine or a dishwasher.",
      ],
      notCovered: [
        "We do not pay for damage by escaping water:",
        [
          "while your home is unoccupied;",
          "through worn grout or sealant around a bath or shower;",
          "from frozen pipes, if you did not take the winter precautions in clause 1.6.",
        ],
      ],
    },
    {
      number: "3.2",
      title: "Finding a leak",
      covered: [
        `If you have a valid claim under clause 3.1, we also pay up to ${leakSearchLimit} to find the leak, and to put back the floors and walls that were opened to reach it.`,
      ],
      notCovered: [
        "We do not pay for:",
        ["repairing the pipe, tank or appliance that leaked;", "the cost of the water that was lost."],
      ],
    },
    {
      number: "3.3",
      title: "Accidental damage",
      covered: [
        "If your schedule shows this cover, we pay for accidental damage to your buildings and contents, such as paint spilled on a carpet or a television knocked over.",
      ],
      notCovered: [
        "We do not pay under this clause for:",
        [
          "chewing, scratching or fouling by pets;",
          "marks and dents that do not stop an item working;",
          "water from your own plumbing (see clause 3.1).",
        ],
      ],
    },
    {
      number: "3.4",
      title: "Belongings away from home",
      covered: [
        "If your schedule shows this cover, we pay when a phone, bicycle or other belonging that you take out with you is lost, stolen or damaged, anywhere in the world.",
      ],
      notCovered: [
        "We do not pay for:",
        [
          "a bicycle that was not locked to a fixed object;",
          "items left in view in an unattended vehicle;",
          "sports equipment damaged while in use.",
        ],
      ],
    },
  ];
}

function extraBenefits({ lockLimit }: Edition): CoverRow[] {
  return [
    {
      number: "4.1",
      title: "Somewhere else to stay",
      covered: [
        "If damage that we cover makes your home unfit to live in, we pay for a hotel or rented accommodation for you and your pets for up to 12 months.",
        "The most we pay is the accommodation limit in your schedule.",
      ],
      notCovered: [
        "We do not pay for:",
        ["meals and other everyday living costs;", "a stay after your home is fit to live in again."],
      ],
    },
    {
      number: "4.2",
      title: "Locks and keys",
      covered: [
        `If your keys are lost or stolen, we pay up to ${lockLimit} to replace the locks on the outside doors of your home.`,
      ],
      notCovered: ["We do not pay for:", ["vehicle keys or locks;", "a lock that has jammed or worn out."]],
    },
    {
      number: "4.3",
      title: "Freezer food",
      covered: ["We pay up to £250 for food in your fridge or freezer that is spoiled by a power cut."],
      notCovered: [
        "We do not pay for spoiled food if:",
        ["your power was cut off for an unpaid bill;", "the fridge or freezer was switched off or left open."],
      ],
    },
    {
      number: "4.4",
      title: "Moving house",
      covered: [
        "We pay for contents that are lost or damaged while a professional removal firm is taking them to your new home.",
      ],
      notCovered: [
        "We do not pay for:",
        [
          "china or glass that you packed yourself;",
          "valuables or cash;",
          "contents kept in storage for more than 7 days.",
        ],
      ],
    },
  ];
}
