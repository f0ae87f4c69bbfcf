import { expect, test } from "vitest";
import { readNumber } from "./read-number";

test.each([
  ["4.2 We repair the frame.", "4.2", [4, 2]],
  ["7.3.1.2 am Rahmen;", "7.3.1.2", [7, 3, 1, 2]],
  ["3. Delivery", "3.", [3]],
  ["(b) the saddle;", "(b)", [2]],
  ["iv.Having a lock", "iv.", [4]],
  ["12) Tyres", "12)", [12]],
  ["Section 3: Repairs", "Section 3", [3]],
  ["ARTICLE IV", "ARTICLE IV", [4]],
  ["§ 5 Haftung", "§ 5", [5]],
  ["Teil B Allgemeines", "Teil B", [2]],
  ["0417 A Reifenschutz", "0417 A", [417]],
  ["Q2: Can I pay later?", "Q2", [2]],
  ["第八十七条 车辆应当定期检查。", "第八十七条", [87]],
  ["第一千二百零三条 车辆应当上锁。", "第一千二百零三条", [1203]],
  ["（十二）车灯；", "（十二）", [12]],
])("reads the number of %s", (text, printed, parts) => {
  expect(readNumber(text)).toMatchObject({ printed, parts });
});

test.each([
  "2024 was the first year of the scheme.",
  "2.5 kg is the most that the basket holds.",
  "3.000 Teile sind auf Lager.",
  "192.168.1.1 Opens the settings.",
  "30 days after delivery the offer ends.",
  "14. Januar 2024",
  "Section 3 applies to hired bicycles.",
  "A bicycle must be locked.",
  "e.g. a padlock",
  "No. 5 is the spare key.",
  "第五条规定的车辆除外。",
])("finds no number in %s", (text) => {
  expect(readNumber(text)).toBeNull();
});
