// One test on playwright-core. It prints how many milliseconds the steps after the first took.

import { chromium } from "playwright-core";
import { perform, plan } from "./steps.mjs";

const browser = await chromium.launch({ executablePath: plan.browser });
const page = await browser.newPage();
let since = 0;
for (const step of plan.tests[0]) {
  await perform(page, step, (locator) => locator.waitFor());
  since ||= performance.now();
}
console.log(performance.now() - since);
await browser.close();
