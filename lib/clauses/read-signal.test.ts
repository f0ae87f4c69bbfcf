import { expect, test } from "vitest";
import { readSignal } from "./read-signal";

test.each([
  ["WARNING", "warning"],
  ["⚠ Caution: the blade is sharp.", "warning"],
  ["DANGER Unplug it first.", "warning"],
  ["警告：请先断电。", "warning"],
  ["Note: keep the receipt.", "note"],
  ["Attention: Claims Team", null],
  ["Warning lights", null],
  ["WARNING LIGHTS", null],
  ["Note the serial number.", null],
])("%s is %s", (text, signal) => {
  expect(readSignal(text)).toBe(signal);
});
