// Measures the release build, and prints Markdown tables. Each file in suites/ is a benchmark, which
// exports `run(bench)`.
// usage: ./dev bench [NAME…] [WORD…]. With no name, all are run. The words go to each benchmark.

import { readdirSync } from "node:fs";
import { cpus, totalmem } from "node:os";
import { basename } from "node:path";

import { launchChromium } from "../support/browser.js";
import { HISTORIES } from "../support/logs.js";
import { serveSite } from "../support/site.js";

/**
 * @typedef {object} Bench
 * @property {import("playwright-core").Browser} browser
 * @property {{ url: string }} site
 * @property {string[]} words The arguments that name no benchmark.
 */

const names = readdirSync(new URL("suites", import.meta.url)).map((file) => basename(file, ".js"));
const given = process.argv.slice(2);
const words = given.filter((word) => !names.includes(word));
const chosen = given.filter((word) => names.includes(word));
// Counts and formats alone, as in `./dev bench 100000 git-log`, stand for the search benchmark.
if (words.some((word) => /^(\d+|git-log|changes-page)$/.test(word)) && chosen.length === 0) chosen.push("search");
if (words.length > 0 && chosen.length === 0) {
  console.log(`The benchmarks are: ${names.join(", ")}`);
  process.exit(words[0] === "--list" ? 0 : 2);
}

const site = await serveSite();
const browser = await launchChromium();
const commits = HISTORIES.length > 0 ? `real commits of ${HISTORIES.map((path) => basename(path, ".jsonl.gz")).join(", ")}` : "generated commits";
console.log(`Chromium ${browser.version()}; ${cpus().length} cores of ${cpus()[0].model}; ${Math.round(totalmem() / 2 ** 30)} GiB; ${commits}`);
try {
  for (const name of chosen.length > 0 ? chosen : names) {
    const suite = await import(`./suites/${name}.js`);
    await suite.run({ browser, site, words });
  }
} finally {
  await browser.close();
  await site.close();
}
