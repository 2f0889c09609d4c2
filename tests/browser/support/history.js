// A long, regular history with releases, quiet gaps, paths and reverts, and ways to see where the list is.

import { writeFileSync } from "node:fs";

import { expect } from "@playwright/test";

import { cached, commit, hash, times } from "./inputs.js";

/** @typedef {import("./app.js").App} App */

const MINUTE = 60_000;
const TAGS = ["X86", "ARM", "Code Gen", "docs", "ELF"];
const PATHS = ["lib/x86/Lower.cpp", "lib/arm/Regs.td", "lib/Codegen.cpp", "README", "README.md"];

/**
 * The newest is 0, from 23:50 UTC on 31 January 2025. There are 144 a day, with five quiet days after
 * each 1,440, and a release at each 1,000: v100 is the newest.
 * @param {number} index
 */
function entry(index) {
  const date = new Date(Date.UTC(2025, 0, 31, 23, 50) - (index * 10 + Math.floor(index / 1440) * 5 * 24 * 60) * MINUTE).toISOString();
  const subject = (/** @type {number} */ index) => `[${TAGS[index % 5]}] Change ${index}`;
  const message = index % 5000 === 7 ? `Revert "${subject(index + 5)}"` : `${subject(index)}\n\n${times(6, (line) => `Paragraph ${line}.`).join("\n\n")}`;
  const id = hash(index) + (index % 1000 === 0 ? ` (tag: v${100 - index / 1000})` : "");
  return `${commit(index, message, { id, date, author: ["Core team", "core team", "Docs team", "Test team"][index % 4] })}M\t${PATHS[index % 5]}\n\n`;
}

/** @param {number} count */
export const history = (count) => cached(`history-${count}.txt`, (path) => writeFileSync(path, times(count, entry).join("")));

/** @param {App} app */
export async function loadHistory(app) {
  await app.choose(history(1e5));
  await app.shows("100,000 of 100,000");
}

/**
 * @param {App} app
 * @param {number} index
 */
export const rowOf = (app, index) => app.page.locator(`[data-commit="${hash(index)}"]`);

/**
 * The indices of the commits that are wholly in view, below the pinned heading.
 * @param {App} app
 */
export const inView = (app) =>
  app.list.evaluate((list) => {
    const { top, bottom } = list.getBoundingClientRect();
    const rows = [...list.querySelectorAll("[data-commit]")].filter((row) => {
      const bounds = row.getBoundingClientRect();
      return bounds.top >= top + 29 && bounds.bottom <= bottom + 1;
    });
    return rows.map((row) => parseInt(row.getAttribute("data-commit")?.slice(1, 8) ?? "", 16));
  });

/**
 * Scrolls far, and returns the index of the first commit in view once the tab's history holds that place.
 * @param {App} app
 * @param {number} share
 */
export async function scrollTo(app, share) {
  const noted = async () => parseInt((await app.page.evaluate(() => String(window.history.state))).split("&at=a")[1]?.slice(0, 7), 16);
  await app.list.evaluate((list, share) => (list.scrollTop = share * list.scrollHeight), share);
  // The noted commit may be the one above, which is only partly in view.
  await expect.poll(async () => Math.abs((await inView(app))[0] - (await noted()))).toBeLessThanOrEqual(1);
  return (await inView(app))[0];
}

/**
 * Gives a check that the element is still as high on the screen as it is now. The check waits, since the
 * list draws its rows before it places them.
 * @param {import("@playwright/test").Locator} element
 */
export async function holdStill(element) {
  const top = () => element.evaluate((element) => element.getBoundingClientRect().top);
  const before = await top();
  return () => expect.poll(async () => Math.abs((await top()) - before)).toBeLessThan(2);
}
