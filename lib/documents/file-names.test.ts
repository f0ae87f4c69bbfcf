import { expect, test } from "vitest";
import { titleFromFileName } from "./file-names";

test.each([
  ["home_policy-2025.pdf", "Home policy 2025"],
  ["Terms of sale.DOCX.pdf", "Terms of sale"],
  ["Home.Policy.Wording.pdf", "Home.Policy.Wording"],
  ["terms.v2.pdf", "Terms.v2"],
  ["Manual 2.1", "Manual 2.1"],
  [".md", ".md"],
])("%s is titled %s", (fileName, title) => {
  expect(titleFromFileName(fileName)).toBe(title);
});
