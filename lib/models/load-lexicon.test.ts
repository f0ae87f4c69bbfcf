import { expect, test } from "vitest";
import { loadLexicon } from "./load-lexicon";
import { testModels } from "./testing/test-models";

test("the English embedder lists each word's nearest words, the nearest first", async () => {
  const lexicon = await loadLexicon(testModels.embedder.name);
  const related = lexicon.get("automobile");
  expect(related.map(([word]) => word)).toEqual(expect.arrayContaining(["car", "vehicle"]));
  expect(related.map(([word]) => word)).not.toContain("automobile");
  expect(related).toEqual(related.toSorted((a, b) => b[1] - a[1]));
  expect(lexicon.has("##ing")).toBe(false);
});

test("a multilingual, a hosted and an unprepared model have no lexicon", async () => {
  for (const name of [testModels.multilingual.name, "hosted:any", "nobody/nothing"])
    expect(await loadLexicon(name)).toBeNull();
});
