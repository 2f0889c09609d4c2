// Diffs: searching them beside `git log -G`, their memory, and how soon rows show.
// usage: ./dev bench diffs CLONE. The clone's `git log -p` should be 200 MB or more, as curl's is.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { figure, ratio, table, whole } from "../report.js";
import { median, repeat } from "../statistics.js";
import { Tab } from "../tab.js";

/** A rare word, a usual one, one that is everywhere, and one too short for the index to rule anything out. */
const WORDS = ["deadlock", "timeout", "return", "zq"];
/** This many ids keep a query within its limit. */
const IDS_PER_QUERY = 400;
const RUNS = 5;

/** @param {import("../main.js").Bench} bench */
export async function run({ browser, site, words }) {
  const clone = words.find((word) => existsSync(word));
  if (!clone) return console.log("\nThe diffs benchmark needs a git clone: ./dev bench diffs CLONE");
  const git = (/** @type {string[]} */ ...options) =>
    execFileSync("git", ["-C", clone, "log", "--no-color", ...options], { encoding: "utf8", maxBuffer: 2 ** 30 });
  const folder = mkdtempSync(join(tmpdir(), "changeline-"));
  try {
    const [withDiffs, without] = [join(folder, "with-diffs.log"), join(folder, "without.log")];
    git("-p", `--output=${withDiffs}`);
    git(`--output=${without}`);

    const loads = await repeat(RUNS, async () => ({
      without: await timeLoad(browser, site.url, without),
      withDiffs: await timeLoad(browser, site.url, withDiffs),
    }));
    const tab = await Tab.open(browser, site.url);
    await tab.load([withDiffs]);
    const commits = (await tab.search("-is:starred")).matches;
    const searches = [];
    for (const word of WORDS) searches.push(await compare(tab, word, git));
    const memory = await tab.memory();
    await tab.close();

    const size = statSync(withDiffs).size;
    table(`diff: on ${whole(commits)} commits`, [["Word", "Commits", "The same as git's", "changeline (ms)", "git log -i -G (ms)", "Faster"], ...searches]);
    const both = (/** @type {"firstRows" | "loaded" | "memory"} */ key, unit = 1) =>
      [loads.map((load) => load.withDiffs[key]), loads.map((load) => load.without[key])].map((values) => figure(median(values) / unit));
    const { inOrder, scattered } = await timeRereading(browser, withDiffs);
    table("Loading diffs", [
      ["What", "git log -p", "git log"],
      ["File (MB)", figure(size / 1e6), figure(statSync(without).size / 1e6)],
      ["First rows (ms)", ...both("firstRows")],
      ["Load (ms)", ...both("loaded")],
      ["Peak wasm memory, loaded (MB)", ...both("memory", 1e6)],
      ["Peak wasm memory after the searches ÷ file", ratio(memory / size), "–"],
      ["Reading the file again, with no search (ms)", figure(inOrder), "–"],
      ["Reading 1,000 scattered diffs from it (ms)", figure(scattered), "–"],
    ]);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/**
 * @param {import("playwright-core").Browser} browser
 * @param {string} url
 * @param {string} file
 */
async function timeLoad(browser, url, file) {
  const tab = await Tab.open(browser, url);
  const measured = { ...(await tab.load([file])), memory: await tab.memory() };
  await tab.close();
  return measured;
}

/**
 * @param {Tab} tab
 * @param {string} word
 * @param {(...options: string[]) => string} git
 */
async function compare(tab, word, git) {
  const start = performance.now();
  const hashes = git("--format=%H", "-i", `-G${word}`).split("\n").filter(Boolean);
  const gitTime = performance.now() - start;
  const runs = await repeat(RUNS, async () => {
    await tab.search("is:starred");
    return tab.search(`diff:${word}`);
  });
  // If the counts are equal and each of git's commits is among ours, the two lists are the same.
  let shared = 0;
  for (let first = 0; first < hashes.length; first += IDS_PER_QUERY) {
    const ids = hashes.slice(first, first + IDS_PER_QUERY).map((hash) => `id:${hash.slice(0, 12)}`);
    shared += (await tab.search(`diff:${word} (${ids.join(" OR ")})`)).matches;
  }
  const { matches } = runs[0];
  const isSame = matches === hashes.length && shared === matches;
  if (!isSame) process.exitCode = 1;
  const own = median(runs.map((run) => run.milliseconds));
  const verdict = isSame ? "yes" : `no: git finds ${whole(hashes.length)}, ${whole(shared)} of them shared`;
  return [`\`${word}\``, whole(matches), verdict, figure(own), figure(gitTime), `${figure(gitTime / own)}×`];
}

/**
 * What a search would cost before it had looked at a byte, if diffs were left in the file and not packed.
 * @param {import("playwright-core").Browser} browser
 * @param {string} path
 */
async function timeRereading(browser, path) {
  const page = await browser.newPage();
  await page.setContent("<input type=file>");
  await page.setInputFiles("input", path);
  const times = await page.locator("input").evaluate(async (/** @type {HTMLInputElement} */ input) => {
    const file = /** @type {FileList} */ (input.files)[0];
    const time = async (/** @type {number} */ step, /** @type {number} */ length) => {
      const start = performance.now();
      for (let at = 0; at < file.size; at += step) await file.slice(at, at + length).arrayBuffer();
      return performance.now() - start;
    };
    return { inOrder: await time(2 ** 22, 2 ** 22), scattered: await time(Math.ceil(file.size / 1000), 6000) };
  });
  await page.close();
  return times;
}
