import { expect, test } from "vitest";
import { excludesInGeneral } from "./excludes-in-general";

const cover = { path: ["Policy", "Buildings", "Storm"], stance: "covered" };

test.each([
  [["Policy", "Good to know", "General exclusions", "War"], true],
  [["Policy", "7. Exclusions"], true],
  [["Policy", "Buildings", "What is not covered"], true],
  [["Policy", "Contents", "What is not covered"], false],
  [["Policy", "Legal help (optional extra)", "General exclusions"], false],
])("an exclusion under %j", (path, applies) => {
  expect(excludesInGeneral({ path, stance: "excluded" }, cover)).toBe(applies);
});
