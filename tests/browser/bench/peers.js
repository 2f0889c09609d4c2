// What changeline is measured against: plain JavaScript in the same browser, ripgrep and git.

import { spawnSync } from "node:child_process";

import { median, repeat } from "./statistics.js";
import { SETTLING_MILLISECONDS } from "./tab.js";

/** @typedef {import("./queries.js").Query} Query */

/**
 * Decodes, splits and lower-cases to load; filters with `includes` to search. Text with no
 * separators is split into paragraphs. Counts are of the messages alone, and are not timed.
 * @param {import("playwright-core").Browser} browser
 * @param {string} file
 * @param {import("../support/logs.js").Format} format
 * @param {Query[]} queries
 */
export async function baseline(browser, file, format, queries) {
  const page = await pageWith(browser, file);
  const load = await page.evaluate(loadPlainly, format);
  const result = await page.evaluate(
    ({ isLog, queries }) => {
      /** @type {string[]} */
      const commits = Reflect.get(window, "commits");
      const searches = queries.map(({ literal }) =>
        Array.from({ length: literal ? 7 : 0 }, () => {
          const start = performance.now();
          const matches = commits.filter((commit) => commit.includes(literal ?? ""));
          return { milliseconds: performance.now() - start, matches: matches.length };
        }),
      );
      const counts = queries.map(({ literal, pattern }) => {
        const source = literal ?? pattern;
        if (!isLog || !source) return undefined;
        const expression = new RegExp(source, "u");
        return commits.filter((commit) => expression.test(commit.slice(commit.indexOf("\n\n")))).length;
      });
      return { searches, counts };
    },
    { isLog: format === "git-log", queries },
  );
  await page.close();
  return { ...result, load, searches: result.searches.map((runs) => median(runs.map((run) => run.milliseconds))) };
}

/**
 * The times of three loads in one page, where the later ones find the code compiled and the heap grown.
 * @param {import("playwright-core").Browser} browser
 * @param {string} file
 * @param {import("../support/logs.js").Format} format
 */
export async function warmLoads(browser, file, format) {
  const page = await pageWith(browser, file);
  const times = await repeat(3, () => page.evaluate(loadPlainly, format));
  await page.close();
  return times;
}

/**
 * The time to decode a file and split it into lines.
 * @param {import("playwright-core").Browser} browser
 * @param {string} file
 */
export async function splitIntoLines(browser, file) {
  const page = await pageWith(browser, file);
  const milliseconds = await page.evaluate(async () => {
    const [file] = document.querySelector("input")?.files ?? [];
    const start = performance.now();
    Object.assign(window, { lines: (await file.text()).split("\n") });
    return performance.now() - start;
  });
  await page.close();
  return milliseconds;
}

/**
 * @param {import("playwright-core").Browser} browser
 * @param {string} file
 */
async function pageWith(browser, file) {
  const page = await browser.newPage();
  await page.setContent("<input type=file>");
  // A new window keeps the browser busy for a while, which mustn't count against JavaScript alone.
  await page.waitForTimeout(SETTLING_MILLISECONDS);
  await page.setInputFiles("input", file);
  return page;
}

/**
 * Runs in the page, and leaves the commits there.
 * @param {import("../support/logs.js").Format} format
 */
async function loadPlainly(format) {
  const [file] = document.querySelector("input")?.files ?? [];
  Reflect.deleteProperty(window, "commits");
  const start = performance.now();
  const commits = (await file.text()).split(format === "git-log" ? "\ncommit " : "\n\n").map((commit) => commit.toLowerCase());
  Object.assign(window, { commits });
  return performance.now() - start;
}

/**
 * The median time of a whole process, and the lines that it printed.
 * @param {number} runs
 * @param {string} program
 * @param {string[]} args
 */
async function timeProcess(runs, program, args) {
  let lines = 0;
  const times = await repeat(runs, () => {
    const start = performance.now();
    const { stdout, error } = spawnSync(program, args, { encoding: "utf8", maxBuffer: 1e8 });
    const milliseconds = performance.now() - start;
    if (error) throw error;
    lines = stdout.split("\n").length - 1;
    return milliseconds;
  });
  return { milliseconds: median(times), lines };
}

/**
 * @param {string} file
 * @param {Query} query
 */
export async function ripgrep(file, { literal, pattern }) {
  const source = literal ?? pattern;
  return source ? (await timeProcess(5, "rg", ["--no-config", "-ic", source, file])).milliseconds : NaN;
}

/**
 * @param {string} repository
 * @param {Query} query
 */
export async function git(repository, { kind, literal, pattern }) {
  if (kind === "other") return undefined;
  return timeProcess(1, "git", ["-C", repository, "log", "--format=%H", "-i", "-E", `--grep=${literal ?? pattern}`]);
}
