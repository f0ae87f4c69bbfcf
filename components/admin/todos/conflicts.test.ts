import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { Conflicts } from "./conflicts";

test("a conflict was last shown on the workspace's day", () => {
  const sides = ["a", "b"].map((id) => ({ document: { id }, edition: { id }, clause: { id, text: id } }));
  const todos = [{ sides, count: 1, reportedAt: "2025-12-31T23:30:00Z" }];
  const list = createElement(Conflicts, { todos, slug: "shop", timeZone: "Asia/Tokyo" });
  expect(renderToStaticMarkup(list)).toContain("Last on 1 Jan 2026");
});
