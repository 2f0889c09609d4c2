// What changeline is measured against: plain JavaScript in the same browser, ripgrep and git.

import { spawnSync } from "node:child_process";

import { median, repeat } from "./statistics.js";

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
  const page = await browser.newPage();
  await page.setContent("<input type=file>");
  await page.setInputFiles("input", file);
  const result = await page.evaluate(
    async ({ isLog, queries }) => {
      const [file] = document.querySelector("input")?.files ?? [];
      const start = performance.now();
      const commits = (await file.text()).split(isLog ? "\ncommit " : "\n\n").map((commit) => commit.toLowerCase());
      const load = performance.now() - start;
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
      return { load, searches, counts };
    },
    { isLog: format === "git-log", queries },
  );
  await page.close();
  return { ...result, searches: result.searches.map((runs) => median(runs.map((run) => run.milliseconds))) };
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
