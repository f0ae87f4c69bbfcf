import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

/** Fails on any finding of axe's default rules, naming the rule and the elements. */
export async function expectAccessible(page: Page): Promise<void> {
  // Next sends the title after the page's first content.
  await expect(page).toHaveTitle(/./);
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const findings = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
  expect(findings).toEqual([]);
}
