// Loading and searching long lists, beside plain JavaScript, ripgrep and git.

import { statSync } from "node:fs";

import { log } from "../../support/logs.js";
import { repository } from "../inputs.js";
import { baseline, git, ripgrep, warmLoads } from "../peers.js";
import { QUERIES, TYPED } from "../queries.js";
import { figure, ratio, table, taskTime, whole } from "../report.js";
import { bestOfThree, geometricMean, median, percentile, repeat } from "../statistics.js";
import { Tab } from "../tab.js";

/** @typedef {import("../../support/logs.js").Format} Format */
/** @typedef {import("../main.js").Bench} Bench */

/** @param {Bench} bench Its words may choose counts of commits, and formats. */
export async function run(bench) {
  const counts = bench.words.map(Number).filter(Number.isInteger);
  /** @type {Format[]} */
  const all = ["git-log", "changes-page"];
  const formats = all.filter((format) => bench.words.includes(format));
  const columns = [];
  for (const format of formats.length > 0 ? formats : all) {
    for (const count of counts.length > 0 ? counts : [1e4, 1e5, 1e6]) columns.push(await measure(bench, count, format));
  }
  const values = columns.map((column) => Object.values(column));
  table("Summary", Object.keys(columns[0]).map((name, row) => [name, ...values.map((column) => column[row])]));
}

/**
 * @param {Bench} bench
 * @param {number} count
 * @param {Format} format
 */
async function measure({ browser, site }, count, format) {
  const file = log(count, format);
  const loads = [];
  const peers = [];
  // The two take turns, so that a change in the machine's load affects both.
  for (let run = count > 1e5 ? 3 : 5; run > 0; run -= 1) {
    peers.push(await baseline(browser, file, format, run === 1 ? QUERIES : []));
    const tab = await Tab.open(browser, site.url);
    loads.push(await tab.load([file]));
    await tab.close();
  }
  const plain = peers[peers.length - 1];
  const warmLoad = bestOfThree(await warmLoads(browser, file, format));
  const tab = await Tab.open(browser, site.url);
  await tab.load([file]);
  // Lets the browser finish the search index and the cache.
  await tab.page.waitForTimeout(1000 + count / 200);

  /** @type {{ query: import("../queries.js").Query, matches: number, own: number, plain: number, rg: number, git: number }[]} */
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
  const reopened = median(await repeat(3, () => tab.reopen()));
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
    "Key to rows, median (ms)": figure(median(keys.map((key) => key.rows))),
    "Key to rows, 95th percentile (ms)": figure(percentile(keys.map((key) => key.rows), 0.95)),
    "Key to count and facets, 95th percentile (ms)": figure(percentile(keys.map((key) => key.all), 0.95)),
    "Load (ms)": figure(loaded),
    "JavaScript's load (ms)": figure(plainLoad),
    "Load ÷ JavaScript's": ratio(loaded / plainLoad),
    "Load ÷ JavaScript's, best of three": ratio(bestOfThree(loads.map((load) => load.loaded)) / warmLoad),
    "First rows (ms)": figure(firstRows),
    "Reopening (ms)": figure(reopened),
    "Reopening ÷ load": ratio(reopened / loaded),
    "Longest main-thread task (ms)": taskTime(longestTask),
    "Peak wasm memory (MB)": figure(memory / 1e6),
    "Memory ÷ file": ratio(memory / size),
  };
}
