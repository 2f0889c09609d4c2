// Files of odd shapes, memory over many loads, and work that has to be interrupted or refused.

import { log } from "../../support/logs.js";
import { gzipBomb, hugeMessage, hugePatch, oddShapes } from "../inputs.js";
import { SLOW_REGEX } from "../queries.js";
import { figure, table, taskTime } from "../report.js";
import { repeat } from "../statistics.js";
import { Tab } from "../tab.js";

/** @typedef {import("../main.js").Bench} Bench */

/** @param {Bench} bench */
export async function run(bench) {
  await measureOddShapes(bench);
  await measureEdges(bench);
}

/** @param {Bench} bench */
async function measureOddShapes({ browser, site }) {
  const [halves, fulls] = [oddShapes(0.5), oddShapes(1)];
  const rows = [["Shape", "Load at half size (ms)", "Load (ms)", "Search with all open (ms)", "Longest task (ms)"]];
  for (const [index, { name, files }] of fulls.entries()) {
    const half = await Tab.open(browser, site.url);
    const atHalf = await half.load(halves[index].files);
    await half.close();
    const tab = await Tab.open(browser, site.url);
    const { loaded } = await tab.load(files);
    await tab.display("Expand all");
    const { milliseconds } = await tab.search("vector");
    await tab.showMore(3);
    const longest = await tab.longestTask();
    rows.push([name, ...[atHalf.loaded, loaded, milliseconds].map(figure), taskTime(longest)]);
    await tab.close();
  }
  table("Odd shapes", rows);
}

/** @param {Bench} bench */
async function measureEdges({ browser, site }) {
  const tab = await Tab.open(browser, site.url);
  await tab.load([log(1e4, "changes-page")]);
  const memories = await repeat(10, async () => {
    await tab.load([log(1e5, "git-log")]);
    const remove = tab.page.getByRole("button", { name: /^Remove .*git-log/ });
    await remove.dispatchEvent("click");
    await remove.waitFor({ state: "detached" });
    return tab.memory();
  });
  await tab.load([log(1e5, "git-log")]);
  const slow = await tab.search(SLOW_REGEX);
  const nextKey = await interrupt(tab);
  const bomb = await tab.load([gzipBomb()]);
  await tab.close();

  const withMessage = await Tab.open(browser, site.url);
  await withMessage.load([hugeMessage()]);
  const keyInMessage = await interrupt(withMessage);
  await withMessage.close();

  const withPatch = await Tab.open(browser, site.url);
  await withPatch.load([hugePatch()]);
  const patchMemory = await withPatch.memory();
  await withPatch.close();

  table("The rest", [
    ["What", "Measured"],
    ["Memory after loading and removing 100,000 commits once, twice and ten times (MB)", [0, 1, 9].map((round) => figure(memories[round] / 1e6)).join(", ")],
    ["A slow regular expression, left to finish (ms)", figure(slow.milliseconds)],
    ["The next key press while it runs, to paint (ms)", figure(nextKey)],
    ["The same inside one 20 MB message (ms)", figure(keyInMessage)],
    ["Memory for one 300 MB patch (MB)", figure(patchMemory / 1e6)],
    ["Refusing a 10 GB gzip bomb (ms)", figure(bomb.loaded)],
  ]);
}

/**
 * The time to the paint of a key that is pressed while a slow search runs.
 * @param {Tab} tab
 */
async function interrupt(tab) {
  await tab.search("is:starred");
  await tab.filter.fill(SLOW_REGEX);
  await tab.filter.selectText();
  return (await tab.press("x")).rows;
}
