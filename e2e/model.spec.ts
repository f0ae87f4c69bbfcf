import { expect } from "@playwright/test";
import { scriptedGenerator } from "@/lib/answers/testing/scripted-generator";
import { expectSound, openDesk, test } from "./support/desk";
import { runSql } from "./support/run-sql";

const desk = openDesk("Model");
const button = (name: string) => desk.page.getByRole("button", { name, exact: true });

test("an owner connects a model, and sees its trial, its grade and its mistakes", async () => {
  const { page, home, server, email } = desk;
  let isHeld = true;
  const model = await scriptedGenerator(() => "", {
    trial: ({ task, question, line }) => {
      // Slow until the page has shown the progress. Mistakes as the judge leave the grade as it is.
      if (task === "judge" && isHeld) return { text: "Yes", pauseMs: 1500 };
      const isWrong = task === "write" && question.includes("camera");
      return isWrong ? `Yes, we will pay for your camera [${line(/unattended/)}].` : undefined;
    },
  });
  try {
    await runSql(server, `update users set first_owner = true where email = '${email}'`);
    await page.goto(`${home}/model`);
    await expectSound(page, "model-none");
    await button("Connect a model").click();
    const dialog = page.getByRole("dialog");
    await dialog.getByLabel("Provider").selectOption("OpenAI-compatible server");
    await dialog.getByLabel("Model", { exact: true }).fill("small-model");
    await dialog.getByLabel("Address", { exact: true }).fill(model.url.replace("http://", ""));
    await dialog.getByLabel("Key").fill("sk-pasted");
    await button("Save and start the trial").click();
    await expect(dialog.getByRole("alert")).toHaveText("The address must begin with http:// or https://.");
    await expect(dialog.getByLabel("Allow a local address")).not.toBeChecked();
    await expectSound(page, "model-form");
    await dialog.getByLabel("Address", { exact: true }).fill(model.url);
    await button("Save and start the trial").click();

    const card = page.getByRole("article", { name: "small-model" });
    await expect(card).toContainText(/key stored.*The trial is under way: \d+%/);
    isHeld = false;
    await expectSound(page, "model-trial");
    await page.reload();
    await expect(card).toContainText("May only understand and pick quotes");
    await expect(card.getByRole("row", { name: /Writing/ })).toContainText(/9 of 10.*Failed/);
    await expect(card.locator("li").first()).toContainText(/Grave.*left my camera.*are excluded.*Yes, we will pay/);
    await expectSound(page, "model-graded");
    expect((await page.content()) + server.output()).not.toContain("sk-pasted");

    await button("Disconnect").click();
    await dialog.getByRole("button", { name: "Disconnect" }).click();
    await expect(page.getByText("None is connected.")).toBeVisible();
    await expect(page.getByRole("row", { name: /^Replies fit to send/ })).toContainText(/\d+%\d+%/);
  } finally {
    model.close();
  }
});

test("an editor's guidance, quotes only and emergency message are kept", async () => {
  const { page, home, call } = desk;
  const rules = { guidance: "Say “member”.", quotesOnly: true, emergencyMessage: "Get out, and call 999." };
  await page.goto(`${home}/assistant`);
  await page.getByLabel("Guidance").fill(rules.guidance);
  await page.getByLabel("Quotes only").check();
  await button("Save answer rules").click();
  await page.getByLabel("Emergency message").fill(rules.emergencyMessage);
  await button("Save emergency message").click();
  await expect.poll(() => call("GET", "assistant")).toMatchObject(rules);
  await expectSound(page, "assistant-answers");
});
