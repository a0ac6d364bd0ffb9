import { expect, test } from "@playwright/test";
import { perform, plan, stateFile } from "./steps.mjs";

/**
 * @param {import("playwright-core").Page} page
 * @param {import("./steps.mjs").Step[]} steps
 */
async function play(page, steps) {
  for (const step of steps) await perform(page, step, (locator) => expect(locator).toBeVisible());
}

if (plan.login.length)
  test("log in @setup", async ({ page }) => {
    await play(page, plan.login);
    await page.context().storageState({ path: stateFile });
  });

for (const [i, steps] of plan.tests.entries()) test(`test ${i}`, ({ page }) => play(page, steps));
