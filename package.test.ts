import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import manifest from "./package.json";
import lock from "./package-lock.json";

const PERMISSIVE =
  /^(MIT(-0)?|ISC|Apache-2\.0|0BSD|BSD-[23]-Clause|Unlicense|BlueOak-1\.0\.0|PSF-2\.0|CC0-1\.0|AFL-2\.1)$/;

/** docs/install.md says why each leaves the project free to be MIT. */
const EXCEPTIONS = {
  "LGPL-3.0-or-later": /^@img\/sharp-/,
  "MPL-2.0": /^lightningcss/,
  "OFL-1.1": /^@fontsource-variable\//,
  "CC-BY-4.0": /^caniuse-lite$/,
};

test("every package that users install has a licence that allows ours", () => {
  const shipped = Object.entries(lock.packages).filter(([, { dev }]) => !dev);
  const refused = shipped.flatMap(([path, { license = "none" }]) => {
    const name = path.split("node_modules/").at(-1);
    const terms = license.replace(/[()]/g, "").split(/ AND | OR /);
    return terms.every((term) => PERMISSIVE.test(term) || EXCEPTIONS[term]?.test(name)) ? [] : `${name}: ${license}`;
  });
  expect(shipped.length).toBeGreaterThan(100);
  expect(refused).toEqual([]);
});

test("the package holds every file of the root that Next reads", () => {
  const forDevelopers = /^(drizzle|playwright|vitest)\.config|\.(test|d)\.ts$/;
  const read = readdirSync(import.meta.dirname).filter((name) => /\.(ts|mjs)$/.test(name) && !forDevelopers.test(name));
  expect(read).toContain("next.config.ts");
  expect(manifest.files).toEqual(expect.arrayContaining(read));
});
