import { expect, test } from "vitest";
import { namesProduct } from "./names-product";

test.each([
  ["Is my kx 41 safe?", "KX-41", true],
  ["Is my KX41's lid safe?", "Quickboil KX-41", true],
  ["Are your crepe makers safe?", "Crêpe maker", true],
  ["我的电水壶坏了", "电水壶", true],
  ["Is my KX-410 safe?", "KX-41", false],
  ["Is my carpet covered?", "Car", false],
  ["Is my Quickboil toaster safe?", "Quickboil KX-41", false],
])("%s names %s: %s", (question, product, named) => {
  expect(namesProduct(question, product)).toBe(named);
});
