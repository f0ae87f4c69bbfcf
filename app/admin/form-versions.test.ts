import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

/** Their forms hold no stored values, so they can put back no older ones. */
const ADDS_OR_DOES = [
  ...[
    "makeEdition",
    "addExample",
    "writeCurated",
    "addHelpCentre",
    "saveLogo",
    "saveOwnName",
    "connectSystem",
    "createLookup",
  ],
  ...["createCustomer", "createKey", "createWebhook", "invite", "rotate", "submitHold", "removeWorkspace"],
];
const ONLY_READS = [
  "searchRightClauses",
  "holdersOfDocument",
  "holdersOfSource",
  "holdersOfSelection",
  "lookUpCustomer",
  "sendTestMail",
  "tryQuestion",
];

function formActionsIn(source: string) {
  const functions = source.split(/^(?=(?:export )?(?:async )?function )/m).slice(1);
  const nameOf = (text) => /function (\w+)/.exec(text)[1];
  const helpers = functions.filter((text) => !text.startsWith("export") && text.includes("versionIn(")).map(nameOf);
  return functions
    .filter((text) => /^export [^{]*FormData/.test(text))
    .map((text) => ({
      name: nameOf(text),
      isVersioned: ["versionIn", ...helpers].some((name) => text.includes(` ${name}(`)),
    }));
}

// An action that calls `versionIn` refuses a form without a version, so its form cannot forget `edits` either.
test("every action that takes a form passes on its version, unless it is listed as editing nothing", () => {
  const actions = readdirSync(import.meta.dirname, { recursive: true })
    .filter((file) => file.endsWith("actions.ts"))
    .flatMap((file) => formActionsIn(readFileSync(join(import.meta.dirname, file), "utf8")));
  expect(actions).toContainEqual({ name: "saveDetails", isVersioned: true });
  const unversioned = actions.filter(({ isVersioned }) => !isVersioned).map(({ name }) => name);
  expect(unversioned.filter((name) => ![...ADDS_OR_DOES, ...ONLY_READS].includes(name))).toEqual([]);
});
