import { expect, test } from "vitest";
import { read } from "@/lib/formats/testing/read";

const lines = (...text: string[]) => read("a.txt", text.join("\n"));

test("hard-wrapped lines are rejoined, and a wrapped reference is not a new clause", async () => {
  expect(
    await lines(
      "REPAIRS",
      "1.1 We repair the kettle if it stops working within two",
      "years of the day on which you bought it, under clause",
      "2.1. This holds for every kettle sold in Scotland and",
      "Wales.",
      "1.2 We pay the postage.",
    ),
  ).toEqual([
    "p REPAIRS",
    "p 1.1 We repair the kettle if it stops working within two years of the day on which you bought it, under clause 2.1. This holds for every kettle sold in Scotland and Wales.",
    "p 1.2 We pay the postage.",
  ]);
});

test("a file with one line a paragraph keeps them apart", async () => {
  const text = [
    "Returns",
    "You may send back anything that you bought from us.",
    "We refund you within ten days of getting the parcel.",
  ];
  expect(await lines(...text)).toEqual(text.map((line) => `p ${line}`));
});

test("bullets nest by indent, and underlines rank in order", async () => {
  expect(
    await lines(
      "Care",
      "----",
      "Cleaning",
      "========",
      "• Lid",
      "   - hinge",
      "* Base",
      "",
      "-----",
      "-5 °C is too cold.",
    ),
  ).toEqual(["h1 Care", "h2 Cleaning", "i1 Lid", "i2 hinge", "i1 Base", "p -5 °C is too cold."]);
});

test("a form feed ends a paragraph, unless a sentence runs over it", async () => {
  expect(await lines("We pay for a repair that is done by one of", "\four own engineers.\fClaims")).toEqual([
    "p We pay for a repair that is done by one of our own engineers.",
    "p Claims",
  ]);
});

test("a word split at a line's end is mended only if it is whole elsewhere", async () => {
  expect(
    await lines("This warranty is in addition to the war-", "ranty of the shop, and covers any built-", "in part."),
  ).toEqual(["p This warranty is in addition to the warranty of the shop, and covers any built-in part."]);
});

test("wrapped Chinese gains no spaces", async () => {
  expect(
    await lines(
      "第一条 本产品的保修期为自购买之日起",
      "两年，在此期间发生的故障由我们负责修",
      "理。",
      "第二条 运费由我们承担。",
    ),
  ).toEqual([
    "p 第一条 本产品的保修期为自购买之日起两年，在此期间发生的故障由我们负责修理。",
    "p 第二条 运费由我们承担。",
  ]);
});

test("columns between bars are a table, numbers before tabs are not, and dot leaders are contents", async () => {
  const text = [
    "Claims ...... 4",
    "1.\tCall us.",
    "2.\tWait.",
    "+---+---+",
    "| Part | Months |",
    "+---+---+",
    "| Lid | 12 |",
  ];
  expect(await lines(...text)).toEqual([
    "contents Claims ...... 4",
    "p 1. Call us.",
    "p 2. Wait.",
    "r Part: Lid; Months: 12",
  ]);
});

test("a definition hangs under its term, and a box of asterisks is not a list", async () => {
  expect(await lines('1.1 "Kettle"', "    means the jug.", "", "************", "* No rust. *", "************")).toEqual(
    ['p 1.1 "Kettle" means the jug.', "p No rust."],
  );
});
