import { expect, test } from "vitest";
import { contactAddress } from "./contact-address";

test.each([
  [" help@example.com ", "mailto:help@example.com"],
  ["+44 (0)20 7946 0000", "tel:+442079460000"],
  ["(020) 7946-0000", "tel:02079460000"],
  ["example.com/contact", "https://example.com/contact"],
  ["https://example.com/@help.desk", "https://example.com/@help.desk"],
  ["mailto:help@example.com", "mailto:help@example.com"],
  ["ask at the desk", "ask at the desk"],
  ["  ", null],
])("%j becomes %j", (typed, stored) => {
  expect(contactAddress(typed)).toBe(stored);
});
