// `./dev cases`, run on a made-up repository.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";

const folder = mkdtempSync(join(tmpdir(), "cases-test-"));
after(() => rmSync(folder, { recursive: true }));
const [clone, temporary] = [join(folder, "ann+sums"), join(folder, "temporary")];
mkdirSync(temporary);

// Commit N changes the Nth value in both halves of the product, and in the test. Every tenth line holds one.
const COMMITS = 42;
/** @param {number} commit */
const values = (commit) => Array.from({ length: COMMITS }, (_, n) => `v${n} = ${n <= commit ? 500 : 100}\n${"\n".repeat(9)}`).join("");
/** @param {string} text */
const data = (text) => `data ${text.length}\n${text}\n`;
const stream = Array.from({ length: COMMITS }, (_, n) => [
  `commit refs/heads/main\ncommitter Ann <ann@sums.test> ${1_600_000_000 + n} +0100\n${data(`Change ${n}\n\nThanks to bob@sums.test`)}`,
  ...["left.py", "right.py", "tests/values.py"].map((path) => `M 644 inline ${path}\n${data(values(n))}`),
]);
execFileSync("git", ["init", "--quiet", "--initial-branch=main", clone]);
execFileSync("git", ["-C", clone, "fast-import", "--quiet"], { input: stream.flat().join("") });
const ids = execFileSync("git", ["-C", clone, "rev-list", "--reverse", "main"], { encoding: "utf8" }).trim().split("\n");

const SUITE = 'echo "in $PWD"; for f in left.py right.py; do cmp -s $f tests/values.py || { echo "$f is wrong" >&2; bad=1; }; done; echo end; exit ${bad:-0}';

/**
 * @param {string} name
 * @param {string} options
 */
function run(name, options, suite = SUITE) {
  const dev = fileURLToPath(new URL("../../dev", import.meta.url));
  const words = ["cases", clone, name, ...options.split(" "), "--", "sh", "-c", suite];
  return spawnSync(dev, words, { cwd: folder, encoding: "utf8", env: { ...process.env, TMPDIR: temporary } });
}

/**
 * @param {string} name
 * @param {string} options
 * @returns {(import("./search.mjs").Found & Record<string, unknown>)[]}
 */
function make(name, options, suite = SUITE) {
  const { status, stderr } = run(name, options, suite);
  assert.equal(status, 0, stderr);
  const lines = gunzipSync(readFileSync(join(folder, name))).toString().trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

const filesOfClone = () => readdirSync(clone, { recursive: true, encoding: "utf8" }).map((path) => [path, statSync(join(clone, path)).mtimeMs]);

test("each case is forty commits, one slip, and the whole output of the tests", () => {
  const before = filesOfClone();
  const cases = make("all.jsonl.gz", "--count 20");
  assert.deepEqual(filesOfClone(), before);
  assert.deepEqual(readdirSync(temporary), []);

  const counts = ["bug-planted", "tests-left-out", "source-left-out", "test-bug-planted"].map((name) => cases.filter(({ kind }) => kind === name).length);
  assert.deepEqual(counts, [8, 6, 4, 2]);
  assert.equal(new Set(cases.map(({ culprit }) => culprit)).size, 20);
  assert.equal(new Set(cases.map(({ culprit, commits }) => commits.findIndex(({ id }) => id === culprit))).size, 20);

  for (const { repository, language, runner, good, bad, commits, culprit, kind, left_out, planted, failure } of cases) {
    assert.deepEqual([repository, language, runner], ["ann/sums", "python", "sh"]);
    assert.deepEqual([good, ...commits.map(({ id }) => id)], ids.slice(ids.indexOf(bad) - 40, ids.indexOf(bad) + 1));
    const number = ids.indexOf(culprit);
    const { message, paths } = commits[number - ids.indexOf(good) - 1];
    assert.match(message, new RegExp(`^Change ${number}\n\nThanks to u[0-9a-f]{6}@example.org$`));
    assert.deepEqual([...paths, ...left_out].sort(), ["left.py", "right.py", "tests/values.py"]);
    assert.equal(planted?.line, kind.endsWith("bug-planted") ? `v${number} = 500` : undefined);
    const wrong = kind.startsWith("test") ? "left.py is wrong\nright.py is wrong" : `${planted?.path ?? left_out} is wrong`;
    assert.equal(failure, `in /home/runner/work/sums/sums\n${wrong}\nend\n`);
  }
});

test("the seed decides the cases, and a second run adds to them", () => {
  const first = make("a.jsonl.gz", "--count 2");
  assert.deepEqual(make("b.jsonl.gz", "--count 2"), first);
  assert.notDeepEqual(make("c.jsonl.gz", "--count 2 --seed 2"), first);
  const more = make("a.jsonl.gz", "--count 3");
  assert.deepEqual([more.length, more.slice(0, 2)], [3, first]);
});

test("the work tree is renamed anywhere, and another folder only where a path starts with it", () => {
  const [{ failure }] = make("renamed.jsonl.gz", "--count 1 --rename /opt/a=/b", `echo ..F$PWD /opt/a/x /opt/ab src/opt/a; ${SUITE}`);
  assert.equal(failure.split("\n")[0], "..F/home/runner/work/sums/sums /b/x /opt/ab src/opt/a");
});

test("tests that fail or hang with no slip give no case, and the reason is shown", () => {
  for (const [options, suite, reason] of [
    ["--count 1", "echo no such module; exit 1", "no such module"],
    ["--timeout 0.1", "sleep 600", "took over 0.1 s"],
  ]) {
    const { status, stderr } = run("none.jsonl.gz", options, suite);
    assert.deepEqual([status, stderr.includes(reason), readdirSync(folder).includes("none.jsonl.gz")], [1, true, false], stderr);
  }
});

test("a wrong option or a short history is refused", () => {
  for (const [options, reason] of [
    ["--count many", "--count takes a number above 0, not many\n"],
    ["--depth 40", "a build needs 41 commits, and there are 40\n"],
  ]) {
    const { status, stderr } = run("none.jsonl.gz", options);
    assert.deepEqual([status, stderr], [2, reason]);
  }
});
