// With a login in the plan, the suite is set up as Playwright's guide to authentication has it.

import { plan, stateFile } from "./steps.mjs";

const signedIn = [
  { name: "setup", grep: /@setup/ },
  { name: "tests", grepInvert: /@setup/, dependencies: ["setup"], use: { storageState: stateFile } },
];

export default {
  fullyParallel: true,
  workers: 2,
  reporter: "dot",
  outputDir: `${plan.folder}/results`,
  use: { launchOptions: { executablePath: plan.browser } },
  projects: plan.login.length ? signedIn : undefined,
};
