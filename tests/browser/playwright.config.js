import { defineConfig } from "@playwright/test";

import { CHROMIUM, FIREFOX } from "./support/browser.js";

const { channel, ...firefox } = FIREFOX;
/** @type {import("@playwright/test").Project} */
const inFirefox = { name: "firefox", grep: /@firefox/, use: { browserName: "firefox", channel, launchOptions: firefox } };

export default defineConfig({
  testDir: "specs",
  outputDir: "../../target/browser-tests",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: "list",
  // Generous, since they only end a test that is stuck. Speed is measured by `./dev bench`.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: { viewport: { width: 1440, height: 900 }, actionTimeout: 30_000 },
  projects: [
    { name: "chromium", use: { launchOptions: CHROMIUM } },
    { ...inFirefox, testIgnore: "repository.spec.js" },
    // Under its driver, Firefox sometimes hangs when one worker starts another. See docs/contributing.md.
    { ...inFirefox, testMatch: "repository.spec.js", retries: 2 },
    { name: "webkit", testDir: "webkit" },
  ],
});
