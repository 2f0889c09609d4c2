// A made-up run of three jobs, with a new failure, an old one and a flaky test, and the run before it.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { commit, file } from "./inputs.js";

export const CULPRIT = "Round prices to whole cents";

const COMMITS = [
  ["Mend a typo", "docs/index.md"],
  [CULPRIT, "shop/prices.py"],
  ["Sort the labels", "shop/labels.py"],
  ["Tune the cache", "shop/cache.py"],
];

export const changes = () => file("changes.txt", COMMITS.map(([subject, path], index) => `${commit(index, subject)}${path}\n\n`).join(""));

const OLD = { module: "labels", test: "test_order", error: "KeyError: 'fragile'" };
const NEW = { module: "prices", test: "test_total", error: "ValueError: cannot round a price of None" };

/**
 * What pytest prints, as GitHub Actions keeps it.
 * @param {string} job
 * @param {(typeof OLD)[]} failures
 * @param {boolean} retries
 */
function jobLog(job, failures, retries) {
  const id = (/** @type {typeof OLD} */ { module, test }) => `tests/test_${module}.py::${test}`;
  const lines = [
    `Complete job name: ${job}`,
    "##[group]Run pytest -v",
    "##[endgroup]",
    "===== test session starts =====",
    ...(retries ? ["tests/test_cache.py::test_expiry RERUN [ 25%]"] : []),
    "tests/test_cache.py::test_expiry PASSED [ 25%]",
    ...failures.map((failure) => `${id(failure)} FAILED [ 50%]`),
    "===== FAILURES =====",
    ...failures.flatMap(({ module, test, error }) => [`_____ ${test} _____`, `shop/${module}.py:12: in apply`, `E   ${error}`]),
    "===== short test summary info =====",
    ...failures.map((failure) => `FAILED ${id(failure)} - ${failure.error}`),
    `===== ${failures.length} failed, 1 passed in 0.31s =====`,
    "##[error]Process completed with exit code 1.",
  ];
  return lines.map((line) => `2026-03-02T04:00:00.0000000Z ${line}\n`).join("");
}

/** @param {boolean} isRed Whether it has the new failure, which is on Windows alone. */
const logs = (isRed) =>
  ["ubuntu", "macos", "windows"].map((system, index) => {
    const [job, failures] = [`test (${system})`, isRed && system === "windows" ? [OLD, NEW] : [OLD]];
    return file(`${index}_${job}.txt`, jobLog(job, failures, isRed && system === "macos"));
  });

export const redLogs = () => logs(true);
export const earlierLogs = () => logs(false);

/**
 * @param {string} folder
 * @param {ReturnType<typeof file>[]} files
 */
export function writeFolder(folder, files) {
  mkdirSync(folder, { recursive: true });
  for (const { name, buffer } of files) writeFileSync(join(folder, name), buffer);
  return folder;
}

/**
 * git makes the zip, since the tests need git anyway.
 * @param {string} name
 * @param {ReturnType<typeof file>[]} files
 */
export function zip(name, files) {
  const cwd = writeFolder(mkdtempSync(join(tmpdir(), "changeline-zip-")), files);
  const git = (/** @type {string[]} */ ...args) => execFileSync("git", args, { cwd });
  git("init", "--quiet");
  git("add", ".");
  const bytes = git("archive", "--format=zip", git("write-tree").toString().trim());
  rmSync(cwd, { recursive: true });
  return file(name, bytes);
}
