// What every test gets: the site, the page in a fresh profile, and a watch on the console and the network.

import { readFileSync } from "node:fs";
import { basename, join } from "node:path";

import { test as base, expect } from "@playwright/test";

import { App } from "./app.js";
import { DATA, file } from "./inputs.js";
import { ROOT, serveSite } from "./site.js";

export { expect };

/**
 * @typedef {object} Visit
 * @property {App} [beside] Opens another tab of this one's profile.
 * @property {import("@playwright/test").BrowserContextOptions} [device]
 * @property {() => void} [before] Runs in the page before its own scripts.
 */

/**
 * @typedef {object} Fixtures
 * @property {Awaited<ReturnType<typeof serveSite>>} site
 * @property {void} browserIsInstalled
 * @property {RegExp[]} tolerated Any other console error, or request to another host, fails the test.
 * @property {(url?: string, visit?: Visit) => Promise<App>} visit
 * @property {App} app
 */

/** @type {import("@playwright/test").Fixtures<Fixtures, {}, {}, import("@playwright/test").PlaywrightWorkerArgs & import("@playwright/test").PlaywrightWorkerOptions>} */
const fixtures = {
  site: async ({}, use) => {
    const site = await serveSite();
    await use(site);
    await site.close();
  },
  // It runs first, so that no attempt is made to start a browser that isn't there.
  browserIsInstalled: [
    async ({ browserName }, use) => {
      base.skip(browserName === "firefox" && !process.env.FIREFOX, "needs Firefox");
      await use(undefined);
    },
    { auto: true },
  ],
  tolerated: async ({}, use) => use([]),
  visit: async ({ browser, site, tolerated }, use) => {
    /** @type {string[]} */
    const complaints = [];
    /** @type {Set<import("@playwright/test").BrowserContext>} */
    const profiles = new Set();
    await use(async (url = site.url, { beside, device, before } = {}) => {
      const profile = beside?.page.context() ?? (await browser.newContext(device));
      profiles.add(profile);
      const page = await profile.newPage();
      page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
      page.on("pageerror", (error) => complaints.push(error.message));
      page.on("request", (request) => {
        if (request.url().startsWith("http") && !request.url().startsWith(site.url)) complaints.push(`asked for ${request.url()}`);
      });
      await page.addInitScript(() => addEventListener("securitypolicyviolation", (event) => console.error(`violated ${event.violatedDirective}`)));
      if (before) await page.addInitScript(before);
      await page.goto(url);
      return new App(page);
    });
    for (const profile of profiles) await profile.close();
    expect(complaints.filter((complaint) => !tolerated.some((pattern) => pattern.test(complaint)))).toEqual([]);
  },
  app: async ({ visit }, use) => {
    const app = await visit();
    await app.hasStarted();
    await use(app);
  },
};

/** A visit on which the test can read what the page copies. */
export const WITH_CLIPBOARD = { device: { permissions: ["clipboard-read", "clipboard-write"] } };

export const test = base.extend(fixtures);

/**
 * A path in the outside data. Without CHANGELINE_DATA, the test that asks is reported as skipped.
 * @param {string} path
 */
export function outside(path) {
  test.skip(!DATA, "needs CHANGELINE_DATA");
  return join(DATA ?? "", path);
}

/** @param {string} path */
export const outsideFile = (path) => file(basename(path), readFileSync(outside(path)));

/** @param {string} path In tests/fixtures/. */
export const fixtureFile = (path) => file(basename(path), readFileSync(join(ROOT, "tests/fixtures", path)));

/** Two made-up Changes pages, of 6 and 8 commits. */
export const changesPages = () => ["monday", "tuesday"].map((day) => fixtureFile(`formats/changes-text/${day}.txt`));
