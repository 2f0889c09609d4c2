// Follows docs/walk-through.md in Chromium, and writes its pictures to docs/pictures/.
// Run `./dev build` and `./dev setup` first, then `node scripts/pictures.mjs [CLONE-OF-VITE]`. It needs pngquant on the PATH.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { App } from "../tests/browser/support/app.js";
import { launchChromium } from "../tests/browser/support/browser.js";
import { ROOT, serveSite } from "../tests/browser/support/site.js";

const WIDTH = 1280;
const CULPRIT = "Check for overlap at run time";

/** @param {string} name */
function example(name) {
  return { name, buffer: readFileSync(join(ROOT, "crates/session/src", name)) };
}

/**
 * Saves a part of the page, with its colours reduced to keep the file small.
 * @param {App} app
 * @param {string} name
 * @param {{ x: number, y: number, width: number, height: number } | null} clip
 */
async function save(app, name, clip) {
  if (!clip) throw new Error(`There is nothing to show in ${name}.`);
  await app.page.mouse.move(0, 0);
  const input = await app.page.screenshot({ clip, animations: "disabled" });
  writeFileSync(join(ROOT, "docs/pictures", name), execFileSync("pngquant", ["--nofs", "--speed", "1", "--strip", "-"], { input }));
}

/** @param {number} height */
function top(height) {
  return { x: 0, y: 0, width: WIDTH, height };
}

/** @param {App} app */
async function walkThrough(app) {
  await app.button("Try an example").waitFor();
  await save(app, "empty.png", { x: 280, y: 70, width: 720, height: 650 });

  await app.drop([example("example.txt")]);
  await app.shows("22 of 22");
  await app.row(CULPRIT).waitFor();
  await save(app, "timeline.png", top(600));

  await app.sidebar.getByRole("button", { name: /^Vectoriser/ }).click();
  await app.shows("2 of 22");
  await app.open(CULPRIT);
  await app.button(/^opt\/alias\.c/).click();
  await app.list.getByText("emit_overlap_check").waitFor();
  await save(app, "commit.png", top(640));

  await app.row(CULPRIT).getByRole("button", { name: "Body" }).click();
  await app.search("", "22 of 22");
  await app.drop([example("example.log")]);
  await app.page.getByText("Likely cause:").waitFor();
  await save(app, "suspects.png", top(456));

  await app.button("Share").click();
  await app.link.waitFor();
  await save(app, "share.png", await app.dialog.boundingBox());
}

/**
 * @param {App} app
 * @param {string} clone
 */
async function realHistory(app, clone) {
  const buffer = execFileSync("git", ["-C", clone, "log", "--parents", "--format=fuller", "--decorate", "--name-status", "v5.0.0..v5.2.0"]);
  await app.hasStarted();
  await app.drop([{ name: "vite.txt", buffer }]);
  await app.shows("375 of 375");
  await app.sidebar.getByText("Releases").waitFor();
  await save(app, "vite.png", top(720));
}

const site = await serveSite();
const browser = await launchChromium();
try {
  const visit = async () => {
    const page = await browser.newPage({ viewport: { width: WIDTH, height: 800 }, deviceScaleFactor: 1.5, timezoneId: "UTC", locale: "en-GB" });
    await page.goto(site.url);
    return new App(page);
  };
  await walkThrough(await visit());
  if (process.argv[2]) await realHistory(await visit(), process.argv[2]);
} finally {
  await browser.close();
  await site.close();
}
