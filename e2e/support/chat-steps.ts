import { expect, type Locator, type Page } from "@playwright/test";

export const questionField = (page: Page): Locator => page.getByRole("textbox", { name: "Your question" });
export const lastAnswer = (page: Page): Locator => page.getByRole("log").getByRole("article").last();
export const documentPane = (page: Page): Locator => page.getByRole("region", { name: "Document", exact: true });
export const documentText = (page: Page): Locator => page.getByRole("region", { name: "Document text" });
export const chip = (within: Locator, label: string): Locator =>
  within.getByRole("button", { name: `Source: ${label},` }).first();

/** Returns the answer once it is whole. */
export async function ask(page: Page, question: string): Promise<Locator> {
  await questionField(page).fill(question);
  const response = page.waitForResponse("**/api/chat");
  await questionField(page).press("Enter");
  await response;
  await expect(page.getByRole("log")).toContainText(question);
  await expect(page.getByRole("log").getByText(/^(Searching|Reading|Writing) .*…$/)).toHaveCount(0);
  return lastAnswer(page);
}

export async function showInDocument(citation: Locator): Promise<void> {
  await citation.click();
  await citation.page().getByRole("button", { name: "Show in document" }).click();
  await expect(documentText(citation.page()).locator("mark").first()).toBeInViewport();
}
