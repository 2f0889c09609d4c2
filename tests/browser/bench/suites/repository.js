// A dropped repository beside git itself: whether it gives the same commits, how soon, and in how much memory.
// usage: ./dev bench repository CLONE…. It fails if any commit differs from git's.

import { execFileSync } from "node:child_process";
import { createReadStream, existsSync, readFileSync, realpathSync } from "node:fs";
import { basename } from "node:path";
import { createInterface } from "node:readline";

import { dropFromDisk } from "../../support/drop.js";
import { figure, ratio, table, whole } from "../report.js";
import { median, repeat } from "../statistics.js";

const RUNS = 5;
const RANGE_COMMITS = 500;
const FIELDS = /** @type {const} */ (["parents", "author", "date", "landed", "message", "paths"]);

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {Record<"id" | (typeof FIELDS)[number], string>} Commit */

/** @param {import("../main.js").Bench} bench */
export async function run({ browser, site, words }) {
  const clones = words.filter((word) => existsSync(word));
  if (clones.length === 0) return console.log("\nThe repository benchmark needs git clones: ./dev bench repository CLONE…");
  const [sameness, times, memory] = /** @type {string[][][]} */ ([[], [], []]);
  for (const given of clones) {
    const [name, clone] = [basename(given), realpathSync(given)];
    const from = startOfRange(clone);
    const runs = await repeat(RUNS, () => measure(browser, site.url, clone, from));
    const middle = (/** @type {keyof (typeof runs)[0]} */ key) => median(runs.map((run) => run[key]));
    const beside = (/** @type {number} */ own, /** @type {number} */ gits) => [figure(own), figure(gits), ratio(own / gits)];
    times.push([
      name,
      figure(middle("firstRows")),
      ...beside(middle("history"), middle("gitHistory")),
      git(clone, "rev-list", "--count", `${from}..HEAD`).trim(),
      ...beside(middle("range"), middle("gitRange")),
    ]);
    const packs = 1024 * Number(/size-pack: (\d+)/.exec(git(clone, "count-objects", "-v"))?.[1]);
    memory.push([name, ...[packs, middle("wasm"), middle("resident")].map((bytes) => figure(bytes / 1e6))]);
    sameness.push([name, ...(await compare(browser, site.url, clone))]);
  }
  table("Commits that differ from git's", [["Clone", "Commits", "Merges", "Not in git", ...FIELDS, "Reading all paths (s)", "git (s)"], ...sameness]);
  table("Time (ms)", [["Clone", "First rows", "History", "git log", "Ratio", "Range's commits", "With diffs", "git log -p", "Ratio"], ...times]);
  table("Peak memory (MB), after the history and the range", [["Clone", "Packs", "Both workers' wasm", "Growth of the tab's process"], ...memory]);
}

/**
 * @param {string} clone
 * @param {string[]} options
 */
const git = (clone, ...options) => execFileSync("git", ["-C", clone, ...options], { encoding: "utf8", maxBuffer: 2 ** 29 });

/**
 * How long git takes to write a log to nowhere.
 * @param {string} clone
 * @param {string[]} options
 */
function timeLog(clone, ...options) {
  const start = performance.now();
  execFileSync("git", ["-C", clone, "log", ...options], { stdio: "ignore" });
  return performance.now() - start;
}

/**
 * The newest commit of the main line that lacks at least `RANGE_COMMITS`.
 * @param {string} clone
 */
function startOfRange(clone) {
  const line = git(clone, "rev-list", "--first-parent", `--max-count=${RANGE_COMMITS + 1}`, "HEAD").trim().split("\n");
  return line.find((hash) => Number(git(clone, "rev-list", "--count", `${hash}..HEAD`)) >= RANGE_COMMITS) ?? line[line.length - 1];
}

/**
 * Times what follows the next such event: to the first rows, and until the page has no more to load, read or store.
 * @param {Page} page
 * @param {string} type
 * @param {() => Promise<unknown>} act
 * @returns {Promise<{ firstRows: number, done: number }>}
 */
async function time(page, type, act) {
  await page.evaluate((type) => {
    const timed = new Promise((resolve) => {
      let [start, firstRows, wasBusy] = [NaN, NaN, false];
      addEventListener(type, () => (start = performance.now()), { capture: true, once: true });
      const observer = new MutationObserver(() => {
        if (Number.isNaN(firstRows) && document.querySelector("[data-commit]")) firstRows = performance.now() - start;
        const isBusy = document.querySelector(".loading") !== null;
        wasBusy ||= isBusy;
        if (isBusy || !wasBusy) return;
        observer.disconnect();
        resolve({ firstRows, done: performance.now() - start });
      });
      observer.observe(document.body, { subtree: true, childList: true });
    });
    Object.assign(window, { timed });
  }, type);
  await act();
  return page.evaluate("timed");
}

/**
 * A fresh profile, so the reader's download and its start are a part of the drop.
 * @param {import("playwright-core").Browser} browser
 * @param {string} url
 */
async function open(browser, url) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(900_000);
  await page.goto(url);
  await page.waitForTimeout(1000);
  return page;
}

/**
 * @param {import("playwright-core").Browser} browser
 * @param {string} url
 * @param {string} clone
 * @param {string} from
 */
async function measure(browser, url, clone, from) {
  const [gitHistory, gitRange] = [timeLog(clone), timeLog(clone, "-p", `${from}..HEAD`)];
  const page = await open(browser, url);
  const idle = await mostResident(browser);
  const { firstRows, done: history } = await time(page, "drop", () => dropFromDisk(page, [clone]));
  await page.getByRole("combobox", { name: "From" }).selectOption({ label: "a hash…" });
  await page.getByRole("textbox", { name: "From hash" }).fill(from);
  const { done: range } = await time(page, "submit", () => page.keyboard.press("Enter"));
  // WebAssembly memory never shrinks, so this is its peak.
  const sizes = await Promise.all(page.workers().map((worker) => worker.evaluate("wasm_bindgen().then((wasm) => wasm.memory.buffer.byteLength)")));
  if (sizes.length !== 2) throw new Error("the reader's worker wasn't found");
  const resident = (await mostResident(browser)) - idle;
  await page.close();
  return { firstRows, history, gitHistory, range, gitRange, wasm: Number(sizes[0]) + Number(sizes[1]), resident };
}

/**
 * The most memory that any tab's process has had. Only Linux says.
 * @param {import("playwright-core").Browser} browser
 */
async function mostResident(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const files = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => `/proc/${id}/status`);
  const peaks = files.filter(existsSync).map((file) => 1024 * Number(/VmHWM:\s*(\d+)/.exec(readFileSync(file, "utf8"))?.[1]));
  return peaks.length > 0 ? Math.max(...peaks) : NaN;
}

/**
 * Reads the whole history with its paths, downloads it as JSON Lines, and counts what differs from git's.
 * @param {import("playwright-core").Browser} browser
 * @param {string} url
 * @param {string} clone
 */
async function compare(browser, url, clone) {
  const page = await open(browser, url);
  const button = (/** @type {string} */ name) => page.getByRole("button", { name, exact: true });
  await time(page, "drop", () => dropFromDisk(page, [clone]));
  const lacksPaths = await button("Read changed paths").isVisible();
  const { done } = lacksPaths ? await time(page, "click", () => button("Read changed paths").click()) : { done: NaN };
  await button("Export").click();
  await page.getByRole("radio", { name: "JSON Lines" }).check();
  const [download] = await Promise.all([page.waitForEvent("download"), button("Download JSON Lines").click()]);
  /** @type {Map<string, Commit>} */
  const own = new Map();
  for await (const line of createInterface(createReadStream(await download.path()))) {
    const { id, parents, author, date, landed, message, paths } = JSON.parse(line);
    const seconds = (/** @type {string} */ iso) => String(Date.parse(iso) / 1000);
    own.set(id, { id, parents: parents?.join(" ") ?? "", author: author ?? "", date: seconds(date), landed: seconds(landed ?? date), message, paths: paths.join("\0") });
  }
  await page.close();

  const start = performance.now();
  const gits = gitsCommits(clone);
  const gitTime = performance.now() - start;
  const differing = FIELDS.map((field) => gits.filter((commit) => !isSame(own.get(commit.id)?.[field], commit[field])));
  FIELDS.forEach((field, at) => differing[at].slice(0, 3).forEach(({ id }) => console.log(`${field} of ${id} differ`)));
  const extra = own.size - gits.filter(({ id }) => own.has(id)).length;
  if (extra > 0 || differing.flat().length > 0) process.exitCode = 1;
  const merges = gits.filter(({ parents }) => parents.includes(" ")).length;
  return [whole(gits.length), whole(merges), whole(extra), ...differing.map(({ length }) => whole(length)), figure(done / 1000), figure(gitTime / 1000)];
}

/**
 * An export masks secrets, so a mask stands for any text.
 * @param {string | undefined} own
 * @param {string} gits
 */
function isSame(own, gits) {
  const literal = (/** @type {string} */ text) => text.replace(/[^\w\s]/g, "\\$&");
  return own === gits || (own?.includes("[masked]") === true && new RegExp(`^${own.split("[masked]").map(literal).join("[^]*")}$`).test(gits));
}

/**
 * @param {string} clone
 * @returns {Commit[]}
 */
function gitsCommits(clone) {
  const entries = git(clone, "log", "-z", "--name-only", "--format=%x00%x01%H%x00%P%x00%aN%x00%aE%x00%at%x00%ct%x00%B").split("\0\x01").slice(1);
  return entries.map((entry) => {
    const [id, parents, author, email, date, landed, message, ...paths] = entry.split("\0");
    // changeline keeps no white space at the ends of lines, and no blank lines around a message.
    const trimmed = message.split(/\r\n?|\n/).map((line) => line.trimEnd()).join("\n").replace(/^\n+|\n+$/g, "");
    // A name loses any quotes around it. An e-mail address that stands for a name is kept only as far as its @.
    const name = author.replace(/^"(.*)"$/, "$1").replace(/ ?\S*@\S+\..*/, "") || (author || email).split("@")[0];
    return { id, parents, author: name, date, landed, message: trimmed, paths: paths.join("\0").replace(/^\n|\0$/g, "") };
  });
}
