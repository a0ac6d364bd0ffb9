// Plays the steps of $PLAN, which compare.py writes, with Playwright's recommended locators.

import { readFileSync } from "node:fs";

/** @typedef {{action: string, role: string, name: string, value: string}} Step */

/** @type {{url: string, browser: string, folder: string, login: Step[], tests: Step[][]}} */
export const plan = JSON.parse(readFileSync(process.env.PLAN ?? "", "utf8"));
export const stateFile = `${plan.folder}/state.json`;

/**
 * @param {import("playwright-core").Page} page
 * @param {Step} step
 * @param {(locator: import("playwright-core").Locator) => Promise<void>} see
 */
export function perform(page, { action, role, name, value }, see) {
  const engines = {
    label: () => page.getByLabel(name),
    text: () => page.getByText(name),
    css: () => page.locator(name),
  };
  const find = engines[role] ?? (() => page.getByRole(role, { name, exact: true }));
  return {
    open: () => page.goto(plan.url + value),
    click: () => find().click(),
    type: () => find().fill(value),
    select: () => find().selectOption({ label: value }),
    see: () => see(find()),
  }[action]();
}
