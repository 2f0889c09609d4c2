// Ranking 1,500 commits with diffs against large logs.
// usage: ./dev bench suspects [CLONE]. Without the path of a git clone, the diffs are made up.

import { execFileSync } from "node:child_process";
import { appendFileSync, closeSync, existsSync, openSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { cached, commit, times } from "../../support/inputs.js";
import { splitIntoLines } from "../peers.js";
import { figure, ratio, table, taskTime } from "../report.js";
import { median, repeat } from "../statistics.js";
import { Tab } from "../tab.js";

/** @typedef {import("../main.js").Bench} Bench */

const COMMITS = 1500;
const LOG_MEGABYTES = [50, 500];
const RUNS = 3;

/** @param {string} clone */
function realChanges(clone) {
  const head = execFileSync("git", ["-C", clone, "rev-parse", "--short", "HEAD"]).toString().trim();
  return cached(`suspects-${head}.txt`, (path) => {
    const file = openSync(path, "w");
    execFileSync("git", ["-C", clone, "log", "--first-parent", "-p", `-${COMMITS}`], { stdio: ["ignore", file, "inherit"] });
    closeSync(file);
  });
}

function madeUpChanges() {
  const one = (/** @type {number} */ number) => {
    const path = `lib/part${number % 40}/unit${number % 300}.c`;
    const lines = times(200, (line) => `+    total_${line} += measureWidget${number}(queue->items[${line}], RETRY_LIMIT);\n`);
    return `${commit(number, `Measure widget ${number}`)}diff --git a/${path} b/${path}\n--- a/${path}\n+++ b/${path}\n@@ -9,0 +10,200 @@\n${lines.join("")}\n`;
  };
  return cached("suspects-made-up.txt", (path) => writeFileSync(path, times(COMMITS, one).join("")));
}

/**
 * A build's progress lines, with an error in the middle on a line that one of the commits added.
 * @param {string} changes
 * @param {number} megabytes
 */
function consoleLog(changes, megabytes) {
  const diffs = readFileSync(changes, "latin1");
  const [, file, line] = diffs.slice(diffs.length / 2).match(/^\+\+\+ b\/(\S+\.\w+)\n(?:[^d].*\n)*?\+(.*\(.*;)$/m) ?? [];
  const error = `/ci/${file}:120:9: error: too few arguments in this call\n  120 | ${line}\n      |         ^\n`;
  const progress = (/** @type {number} */ step) =>
    step % 4 ? `[${step}/20000] Building C object lib/part${step % 40}/unit${step}.c.o\n` : `PASS: suite :: tests/case${step}.c (${step} of 20000)\n`;
  const megabyte = times(20_000, progress).join("").slice(0, 1e6).replace(/.*$/, "");
  return cached(`suspects-${diffs.length}-${megabytes}.log`, (path) => {
    writeFileSync(path, "+ ninja -k 0 check\n");
    for (let written = 0; written < megabytes; written += 1) appendFileSync(path, (written === megabytes / 2 ? error : "") + megabyte);
    appendFileSync(path, "ninja: build stopped: subcommand failed.\n");
  });
}

/**
 * The time from choosing the log until the page has an element that `selector` finds.
 * @param {Tab} tab
 * @param {string} log
 * @param {string} selector
 */
async function timeLog({ page }, log, selector) {
  await page.evaluate((selector) => {
    const shown = new Promise((resolve) => addEventListener("change", () => {
      const start = performance.now();
      const check = () => document.querySelector(selector) && resolve(performance.now() - start);
      new MutationObserver(check).observe(document.body, { subtree: true, childList: true, attributes: true });
    }, { capture: true, once: true }));
    Object.assign(window, { shown });
  }, selector);
  await page.setInputFiles("input[type=file]", log);
  return Number(await page.evaluate("shown"));
}

/** @param {Bench} bench */
export async function run({ browser, site, words }) {
  const clone = words.find((word) => existsSync(join(word, ".git")) || existsSync(join(word, "HEAD")));
  const changes = clone ? realChanges(clone) : madeUpChanges();
  const rows = [["Log (MB)", "Load the commits (ms)", "Load the log (ms)", "JavaScript's split into lines (ms)", "Rank (ms)", "Ranking against loading", "Log and ranking, against the first row", "Longest task (ms)"]];
  let first = 0;
  for (const megabytes of LOG_MEGABYTES) {
    const log = consoleLog(changes, megabytes);
    const runs = await repeat(RUNS, async () => {
      const plain = await splitIntoLines(browser, log);
      const empty = await Tab.open(browser, site.url);
      const alone = await timeLog(empty, log, ".failure .log");
      await empty.close();
      const tab = await Tab.open(browser, site.url);
      const { loaded } = await tab.load([changes]);
      const ranked = await timeLog(tab, log, "[data-commit] .chance");
      const longest = await tab.longestTask();
      await tab.close();
      return { loaded, alone, plain, ranked, longest };
    });
    const [loaded, alone, ranked] = [runs.map((one) => one.loaded), runs.map((one) => one.alone), runs.map((one) => one.ranked)].map(median);
    const [ranking, longest] = [Math.max(0, ranked - alone), Math.max(...runs.map((one) => one.longest))];
    first ||= ranked;
    rows.push([...[megabytes, loaded, alone, median(runs.map((one) => one.plain)), ranking].map(figure), ratio(ranking / (loaded + alone)), ratio(ranked / first), taskTime(longest)]);
  }
  table(`Ranking ${COMMITS} ${clone ? "real" : "made-up"} commits with diffs (${figure(statSync(changes).size / 1e6)} MB)`, rows);
}
