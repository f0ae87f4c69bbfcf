import { expect, test } from "vitest";
import { read } from "@/lib/formats/testing/read";

test.each([
  'Part,Price\n"Lid, red","4,50"',
  "Part;Price\nLid, red;4,50",
  "Part\tPrice\nLid, red\t4,50",
  "sep=^\nPart^Price\nLid, red^4,50",
  'Part, Price\n"Lid,\nred", "4,50"',
  '\n;;\n;Part;;Price\n;;\n;Lid, red;;="4,50"\n\n',
  "```csv\nPart|Price\nLid, red|4,50\n```\n",
])("%j is one row with its decimal comma", async (text) => {
  expect(await read("a.csv", text)).toEqual(["r Part: Lid, red; Price: 4,50"]);
});

test("ragged rows and inch marks lose nothing", async () => {
  expect(await read("a.csv", 'Part,Size,Price\nHose,12" long\nLid,S,4,last one')).toEqual([
    'r Part: Hose; Size: 12" long',
    "r Part: Lid; Size: S; Price: 4; last one",
  ]);
});

test("a quotation that never closes is named by its line", async () => {
  await expect(read("a.csv", 'Part,Price\nLid,4\n"Hose,9\nSeal,2')).rejects.toThrow(/line 3 is never closed/);
});
