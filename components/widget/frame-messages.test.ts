import { expect, test } from "vitest";
import { readToFrame } from "./frame-messages";

test("a message is taken only whole, and without what does not belong to it", () => {
  const broken = [
    null,
    "ask",
    { type: "ask" },
    { type: "identify", token: null },
    { type: "start", kept: "", product: "" },
  ];
  expect(broken.map(readToFrame)).toEqual(broken.map(() => null));
  expect(readToFrame({ type: "ask", text: "Hello", token: "smuggled" })).toEqual({ type: "ask", text: "Hello" });
});
