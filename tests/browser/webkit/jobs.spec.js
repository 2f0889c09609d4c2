// The main jobs in WebKit, the engine of Safari. Its automated profiles are private ones.

import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

import { test as base, expect } from "@playwright/test";

import { makeCheckout } from "../support/checkout.js";
import { gitLog } from "../support/inputs.js";
import { serveSite } from "../support/site.js";
import { KEYS, WebKit } from "../support/webkit.js";

const LOG = gitLog("build-812.txt", ["[X86] Third\n\nBody", "[ARM] Second", "[X86] First"]);
const FILTER = "#filter";

const test = base.extend({
  site: async ({}, use) => {
    const site = await serveSite();
    await use(site);
    await site.close();
  },
  /** Starts a browser with a fresh profile, at this URL. */
  visit: async ({ site }, use, { outputDir }) => {
    const browsers = [];
    await use(async (url = site.url) => {
      const browser = await WebKit.start(join(outputDir, `home-${browsers.length}`));
      browsers.push(browser);
      await browser.goto(url);
      return browser;
    });
    for (const browser of browsers) await browser.close();
  },
});

test.skip(!process.env.WEBKIT_DRIVER, "needs WebKitWebDriver and Xvfb");

const button = (name) => `//button[normalize-space()="${name}" or @aria-label="${name}"]`;
const shows = (browser, count) => expect.poll(() => browser.texts("[role=status]")).toContain(`${count} commits`);
const subjects = (browser) => expect.poll(() => browser.texts("[data-commit] .subject"));

async function load(browser) {
  const path = join(browser.home, LOG.name);
  await writeFile(path, LOG.buffer);
  await browser.type("input[type=file]", path);
  await shows(browser, "3 of 3");
}

async function openExport(browser, output) {
  await browser.click(button("Export"));
  await browser.click(`//label[b="${output}"]`);
}

/** How many records the worker has written to a store. */
const stored = (browser, store) =>
  expect.poll(() =>
    browser.evaluate(async (store) => {
      const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await result(indexedDB.open("changeline"));
      const count = await result(database.transaction(store).objectStore(store).count());
      database.close();
      return count;
    }, store),
  );

test("a file is loaded, filtered and marked, and is all there after a reload", async ({ visit, site }) => {
  const browser = await visit();
  await load(browser);
  await browser.type(FILTER, "[X86]");
  await subjects(browser).toEqual(["Third", "First"]);
  await browser.click("[data-commit] [aria-label=Star]");
  await stored(browser, "marks").toBe(1);
  await stored(browser, "files").toBe(1);
  expect((await browser.texts(".notices")).join("")).toBe("");
  await expect.poll(() => browser.evaluate(() => location.hash)).toContain("q=%5BX86%5D");

  await browser.reload();
  await shows(browser, "2 of 3");
  await browser.type(FILTER, " is:starred");
  await subjects(browser).toEqual(["Third"]);

  // With no link to fall back on, the file can come only from storage.
  await browser.goto(site.url);
  await browser.click(button(LOG.name));
  await shows(browser, "3 of 3");
});

test("a shared link opens in a fresh profile", async ({ visit }) => {
  const sender = await visit();
  await load(sender);
  await sender.type(FILTER, "[ARM]");
  await shows(sender, "1 of 3");
  await sender.click(button("Share"));
  const field = await sender.find("dialog [aria-label=Link]");
  const colleague = await visit(await sender.command("GET", `${field}/property/value`));
  await subjects(colleague).toEqual(["Second"]);
});

test("text with no separators is split into commits", async ({ visit, site }) => {
  site.files.set("812.txt", "Changes\n\n[X86] Fix a crash\n\nIt read past the end.\n\n[ARM] Add a test\n");
  await subjects(await visit(`${site.url}#src=812.txt`)).toEqual(["Fix a crash", "Add a test"]);
});

/** WebDriver can't drag, but it can choose a folder as a file, and WebKit then gives that file's entry as it does for a drop. */
async function dropFolder(browser, folder) {
  await browser.find("main");
  await browser.evaluate(() => {
    const input = document.body.appendChild(Object.assign(document.createElement("input"), { type: "file", id: "dropped" }));
    input.onchange = () => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(input.files[0]);
      input.remove();
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    };
  });
  await browser.type("#dropped", folder);
}

test("a checkout, whose .git WebKit hides, says to drop that, which gives a range with its diffs", async ({ visit }) => {
  const browser = await visit();
  const { folder } = makeCheckout(browser.home);
  await dropFolder(browser, folder);
  await expect.poll(async () => (await browser.texts(".notices")).join()).toContain("drop .git itself");
  await dropFolder(browser, join(folder, ".git"));
  await shows(browser, "4 of 4");
  await browser.click(".repository option[value=v1]");
  await shows(browser, "2 of 2");
  await browser.type(FILTER, "added:depth");
  await subjects(browser).toEqual(["Fix the parser"]);
});

test("a view is downloaded", async ({ visit }) => {
  const browser = await visit();
  await load(browser);
  await openExport(browser, "CSV");
  await browser.click(button("Download CSV"));
  await expect.poll(() => readFile(join(browser.home, "changes.csv"), "utf8").catch(() => "")).toContain("[ARM] Second");
});

test("Export's Copy works even if the export takes seconds", async ({ visit, site }) => {
  // WebKit lets a reply from the worker use the clipboard for only a second after the click.
  site.prepend(
    "worker-start.js",
    `new BroadcastChannel("test").onmessage = () => {
       for (const end = Date.now() + 3000; Date.now() < end; );
     };`,
  );
  const browser = await visit();
  await load(browser);
  await openExport(browser, "Markdown");
  await browser.evaluate(() => addEventListener("mousedown", () => new BroadcastChannel("test").postMessage("be busy"), { once: true }));
  await browser.click(button("Copy Markdown"));
  await expect.poll(async () => (await browser.texts("dialog")).join()).toContain("Markdown copied");

  await browser.evaluate(() => document.querySelector("dialog[open]").append(Object.assign(document.createElement("textarea"), { id: "pasted" })));
  await browser.type("#pasted", `${KEYS.control}v`);
  await expect.poll(() => browser.evaluate(() => document.querySelector("#pasted").value)).toMatch(/# ARM\n+- Second/);
});

test("a write that storage refuses gets a notice, and the worker lives on", async ({ visit, site }) => {
  // Adding one key twice fails as a full disk does: with an error event, and then an abort.
  site.prepend(
    "worker-start.js",
    `IDBObjectStore.prototype.put = function (value, key) {
       this.add("", key);
       return this.add("", key);
     };`,
  );
  const browser = await visit();
  await load(browser);
  const notices = async () => (await browser.texts(".notices")).join();
  await expect.poll(notices).toContain("won't be kept");
  await browser.type(FILTER, "[ARM]");
  await shows(browser, "1 of 3");
  expect(await notices()).not.toContain("restarted");
});
