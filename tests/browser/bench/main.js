// Measures the release build beside its peers, and prints Markdown tables.
// usage: ./dev bench [COUNT…] [git-log] [changes-page] [edges]; with none, all of it.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { cpus, totalmem } from "node:os";
import { gzipSync } from "node:zlib";

import { launchChromium } from "../support/browser.js";
import { log } from "../support/inputs.js";
import { DIST, serveSite } from "../support/site.js";
import { gzipBomb, oddShapes, repository } from "./inputs.js";
import { baseline, git, ripgrep } from "./peers.js";
import { QUERIES, SLOW_REGEX, TYPED } from "./queries.js";
import { geometricMean, median, percentile, repeat } from "./statistics.js";
import { Tab } from "./tab.js";

const words = process.argv.slice(2);
const chosen = (/** @type {string[]} */ all) => (all.some((one) => words.includes(one)) ? all.filter((one) => words.includes(one)) : all);
const site = await serveSite();
const browser = await launchChromium();

const figure = (/** @type {number} */ value) =>
  Number.isNaN(value) ? "–" : value.toLocaleString("en", value < 100 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 0 });
const ratio = (/** @type {number} */ value) => `${value.toFixed(2)}×`;
const whole = (/** @type {number} */ value) => value.toLocaleString("en");

/**
 * @param {string} title
 * @param {string[][]} rows The first is the heading.
 */
function table(title, [heading, ...rows]) {
  const line = (/** @type {string[]} */ cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  console.log([`\n### ${title}\n`, line(heading), line(heading.map(() => "---")), ...rows.map(line)].join("\n"));
}

/**
 * @param {number} count
 * @param {import("../support/inputs.js").Format} format
 */
async function measure(count, format) {
  const file = log(count, format);
  const loads = [];
  const peers = [];
  // In turns, so that both meet the same machine.
  for (let run = count > 1e5 ? 3 : 5; run > 0; run -= 1) {
    peers.push(await baseline(browser, file, format, run === 1 ? QUERIES : []));
    const tab = await Tab.open(browser, site.url);
    loads.push(await tab.load([file]));
    await tab.close();
  }
  const plain = peers[peers.length - 1];
  const tab = await Tab.open(browser, site.url);
  await tab.load([file]);
  // Lets the browser finish storing the file.
  await tab.page.waitForTimeout(1000 + count / 200);

  /** @type {{ query: import("./queries.js").Query, matches: number, own: number, plain: number, rg: number, git: number }[]} */
  const searches = [];
  for (const [index, query] of QUERIES.entries()) {
    const runs = await repeat(7, async () => {
      await tab.search("is:starred");
      return tab.search(query.text);
    });
    const fromGit = format === "git-log" && count <= 1e5 ? await git(repository(count), query) : undefined;
    for (const expected of [plain.counts[index], fromGit?.lines].filter((count) => count !== undefined)) {
      if (expected === runs[0].matches) continue;
      console.error(`${query.text}: changeline finds ${runs[0].matches}, and a peer ${expected}`);
      process.exitCode = 1;
    }
    const own = median(runs.map((run) => run.milliseconds));
    const peer = { plain: plain.searches[index] ?? NaN, rg: await ripgrep(file, query), git: fromGit?.milliseconds ?? NaN };
    searches.push({ query, matches: runs[0].matches, own, ...peer });
  }
  const keys = await tab.type([...TYPED, ...TYPED]);
  await tab.scrollAndExpand();
  const [longestTask, memory] = [await tab.longestTask(), await tab.memory()];
  await tab.close();

  table(`Searches: ${whole(count)} commits, ${format} (ms)`, [
    ["Query", "Matches", "changeline", "JavaScript", "rg", "git"],
    ...searches.map((row) => [`\`${row.query.text}\``, whole(row.matches), ...[row.own, row.plain, row.rg, row.git].map(figure)]),
  ]);
  const ofKind = (/** @type {string} */ kind) => searches.filter((row) => row.query.kind === kind);
  const mean = (/** @type {string} */ kind, /** @type {"own" | "plain" | "rg"} */ who) => geometricMean(ofKind(kind).map((row) => row[who]));
  const [size, loaded, plainLoad] = [statSync(file).size, median(loads.map((load) => load.loaded)), median(peers.map((peer) => peer.load))];
  const firstRows = median(loads.map((load) => load.firstRows));
  return {
    "": `${whole(count)}, ${format}`,
    "File (MB)": figure(size / 1e6),
    "Word search (ms)": figure(mean("word", "own")),
    "JavaScript's bare search (ms)": figure(mean("word", "plain")),
    "Faster than JavaScript": ratio(mean("word", "plain") / mean("word", "own")),
    "Faster than rg": ratio(mean("word", "rg") / mean("word", "own")),
    "Regular expression ÷ word": ratio(mean("regex", "own") / mean("word", "own")),
    "Slowest regular expression ÷ word": ratio(Math.max(...ofKind("regex").map((row) => row.own)) / mean("word", "own")),
    "Key to paint, median (ms)": figure(median(keys)),
    "Key to paint, 95th percentile (ms)": figure(percentile(keys, 0.95)),
    "Load (ms)": figure(loaded),
    "JavaScript's load (ms)": figure(plainLoad),
    "Load ÷ JavaScript's": ratio(loaded / plainLoad),
    "First rows (ms)": figure(firstRows),
    "Longest main-thread task (ms)": longestTask ? figure(longestTask) : "under 50",
    "Peak wasm memory (MB)": figure(memory / 1e6),
    "Memory ÷ file": ratio(memory / size),
  };
}

async function measureOddShapes() {
  const [halves, fulls] = [oddShapes(0.5), oddShapes(1)];
  const rows = [["Shape", "Load at half size (ms)", "Load (ms)", "Search with all open (ms)", "Longest task (ms)"]];
  for (const [index, { name, files }] of fulls.entries()) {
    const half = await Tab.open(browser, site.url);
    const atHalf = await half.load(halves[index].files);
    await half.close();
    const tab = await Tab.open(browser, site.url);
    const { loaded } = await tab.load(files);
    await tab.page.locator(".toolbar").getByText("Expand all").click();
    const { milliseconds } = await tab.search("vector");
    const longest = await tab.longestTask();
    rows.push([name, ...[atHalf.loaded, loaded, milliseconds].map(figure), longest ? figure(longest) : "under 50"]);
    await tab.close();
  }
  table("Odd shapes", rows);
}

async function measureEdges() {
  const tab = await Tab.open(browser, site.url);
  await tab.load([log(1e4, "changes-page")]);
  const memories = await repeat(10, async () => {
    await tab.load([log(1e5, "git-log")]);
    await tab.page.locator(".file-detail button").last().click();
    await tab.page.locator(".file").nth(1).waitFor({ state: "detached" });
    return tab.memory();
  });
  await tab.load([log(1e5, "git-log")]);
  const slow = await tab.search(SLOW_REGEX);
  await tab.search("");
  await tab.filter.fill(SLOW_REGEX);
  await tab.filter.selectText();
  const nextKey = await tab.press("x");
  const bomb = await tab.load([gzipBomb()]);
  await tab.close();

  const zipped = (/** @type {string[]} */ names) => names.reduce((sum, name) => sum + gzipSync(readFileSync(`${DIST}/${name}`)).length, 0);
  const names = readdirSync(DIST);
  table("The rest", [
    ["What", "Measured"],
    ["Memory after loading and removing 100,000 commits once, twice and ten times (MB)", [0, 1, 9].map((round) => figure(memories[round] / 1e6)).join(", ")],
    ["A slow regular expression, left to finish (ms)", figure(slow.milliseconds)],
    ["The next key press while it runs, to paint (ms)", figure(nextKey)],
    ["Refusing a 10 GB gzip bomb (ms)", figure(bomb.loaded)],
    ["Download to the first screen, gzipped (KB)", figure(zipped(names.filter((name) => !name.startsWith("worker"))) / 1e3)],
    ["Download in all, gzipped (KB)", figure(zipped(names) / 1e3)],
  ]);
}

console.log(`Chromium ${browser.version()}; ${cpus().length} cores of ${cpus()[0].model}; ${Math.round(totalmem() / 2 ** 30)} GiB`);
const columns = [];
for (const format of words.join() === "edges" ? [] : chosen(["git-log", "changes-page"])) {
  for (const count of chosen(["10000", "100000", "1000000"])) {
    columns.push(await measure(Number(count), /** @type {import("../support/inputs.js").Format} */ (format)));
  }
}
if (columns.length > 0) {
  const values = columns.map((column) => Object.values(column));
  table("Summary", Object.keys(columns[0]).map((name, row) => [name, ...values.map((column) => column[row])]));
}
if (words.length === 0 || words.includes("edges")) {
  await measureOddShapes();
  await measureEdges();
}
await browser.close();
await site.close();
