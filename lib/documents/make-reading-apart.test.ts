import { expect, test } from "vitest";
import { makeReading } from "./make-reading";
import { MOST_BLOCKS_AT_HAND, makeReadingApart } from "./make-reading-apart";

test("a long document is outlined on another thread, with the same result", async () => {
  const blocks = Array.from({ length: MOST_BLOCKS_AT_HAND + 1 }, (_, n) => ({
    kind: "item",
    text: `Part ${n} is sent by post.`,
    lines: [],
  }));
  let turns = 0;
  const ticking = setInterval(() => turns++, 0);
  const reading = await makeReadingApart({ blocks, pages: [] }, "Parts").finally(() => clearInterval(ticking));
  expect(turns).toBeGreaterThan(0);
  expect(reading).toEqual(makeReading({ blocks, pages: [] }, "Parts"));
});
