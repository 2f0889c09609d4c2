// The files that only the benchmark needs.

import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { cached, commit, hash, times } from "../support/inputs.js";
import { HISTORIES_KEY, log } from "../support/logs.js";

/**
 * A repository with the messages of that log, and no files.
 * @param {number} count
 */
export function repository(count) {
  return cached(`${HISTORIES_KEY}-repository-${count}`, (path) => {
    const entries = readFileSync(log(count, "git-log"), "utf8").split(/(?:^|\n)commit [0-9a-f]{40}\n/).slice(1);
    const commands = entries.reverse().map((entry, index) => {
      const message = entry.slice(entry.indexOf("\n\n") + 2).replaceAll(/(^|\n) {4}/g, "$1");
      return `commit refs/heads/main\ncommitter A <a@example.org> ${index} +0000\ndata ${Buffer.byteLength(message)}\n${message}\n`;
    });
    execFileSync("git", ["init", "--quiet", "--bare", "--initial-branch=main", path]);
    execFileSync("git", ["-C", path, "fast-import", "--quiet"], { input: commands.join("") });
  });
}

const SENTENCE = "The vector cost is wrong for this loop, so fix it.\n\n";

/**
 * @param {number} count
 * @param {string} body
 */
const withBody = (count, body) => [times(count, (index) => commit(index, `Fix the vector\n\n${body}`)).join("")];

/**
 * A log in which every fourth commit merges the three before it, and every hundredth releases one of 20 packages.
 * @param {number} count
 */
function pullRequests(count) {
  const entry = (/** @type {number} */ at) => {
    const isMerge = at % 4 === 0;
    const ids = [at, ...(isMerge ? [at - 4] : []), at - 1].map(hash).join(" ");
    const tag = at % 100 === 0 ? ` (tag: part${(at / 100) % 20}@1.${at})` : "";
    return commit(at, isMerge ? `Merge pull request #${at} from dev/fix\n\nFix vector ${at}` : `Fix vector ${at}`, { id: ids + tag });
  };
  return times(count, (index) => entry(count - index)).join("");
}

/** @type {Record<string, (share: number) => string[]>} Each makes its files at a share of the full size. */
const SHAPES = {
  "One 20 MB message": (share) => [commit(0, `Big\n\n${SENTENCE.repeat((20e6 * share) / SENTENCE.length)}`)],
  "One 20 MB message, no separators": (share) => [`Changes\n\n[X86] Big\n\n${SENTENCE.repeat((20e6 * share) / SENTENCE.length)}`],
  "A 5 MB line": (share) => [commit(0, "vector ".repeat((5e6 * share) / 7))],
  "100,000 distinct tags": (share) => [times(1e5 * share, (index) => commit(index, `[tag${index}x] Fix the vector`)).join("")],
  "50,000 of one subject, and 50,000 reverts": (share) => [
    times(1e5 * share, (index) => commit(index, index < 5e4 * share ? 'Revert "Fix the vector"' : "Fix the vector")).join(""),
  ],
  "10,000 nested quotes and brackets": (share) => {
    const depth = 1e4 * share;
    const nested = (/** @type {string} */ open, /** @type {string} */ close) => `${open.repeat(depth)}vector${close.repeat(depth)}`;
    return [commit(0, nested('Revert "', '"')) + commit(1, nested("[", "]")) + commit(2, `Quote\n\n${nested("> (", ")")}`)];
  },
  "1,000 files": (share) => times(1e3 * share, (file) => times(20, (index) => commit(file * 20 + index, `[X86] Fix vector ${index}`)).join("")),
  "4,000 copies of one file": (share) => times(4e3 * share, () => commit(0, "Fix the vector")),
  "100 squashes of 250 items": (share) => withBody(100 * share, "* Fix the `vector` cost\n".repeat(250)),
  "100 bodies of 3,000 code spans": (share) => withBody(100 * share, "`v` ".repeat(3000)),
  "100 bodies of 2,000 trailers": (share) => withBody(100 * share, "Cc: v\n".repeat(2000)),
  "100,000 paths": (share) => [commit(0, "Move the vector") + times(1e5 * share, (index) => `src/part${index % 100}/file${index}.c\n`).join("")],
  "25,000 pull requests and 1,000 releases": (share) => [pullRequests(1e5 * share)],
};

/** @param {number} share */
export function oddShapes(share) {
  return Object.entries(SHAPES).map(([name, make], shape) => ({
    name,
    files: make(share).map((text, index) => cached(`shape-${shape}-${share}-${index}.txt`, (path) => writeFileSync(path, text))),
  }));
}

/** One message of 20 MB, with the variety that makes the slow expression slow. */
export function hugeMessage() {
  const text = () => readFileSync(log(1e5, "changes-page"), "latin1").slice(0, 20e6).replaceAll(/[^ -~]/g, " ");
  return cached(`${HISTORIES_KEY}-huge-message.txt`, (path) => writeFileSync(path, commit(0, `Big\n\n${text()}`)));
}

/**
 * Each commit but the first follows that one up.
 * @param {number} count
 */
export function fixesOfOne(count) {
  const entry = (/** @type {number} */ at) => commit(at, at === 0 ? "Add the vector" : `Mend case ${at}\n\nFollow-up to ${hash(0)}.`);
  return cached(`fixes-of-one-${count}.txt`, (path) => writeFileSync(path, times(count, (index) => entry(count - 1 - index)).join("")));
}

/** One mailed patch of 300 MB. */
export function hugePatch() {
  return cached("huge.patch", (path) => {
    const [pieces, lines] = [100, 50_000];
    const mail = `From ${hash(0)} Mon Sep 17 00:00:00 2001\nFrom: A <a@example.org>\nSubject: [PATCH] Add a table\n\n---\n`;
    writeFileSync(path, `${mail}diff --git a/a.c b/a.c\n--- a/a.c\n+++ b/a.c\n@@ -0,0 +1,${pieces * lines} @@\n`);
    for (let piece = 0; piece < pieces; piece += 1) {
      appendFileSync(path, times(lines, (line) => `+    total_${piece} += measureWidget(queue->items[${line}], LIMIT);\n`).join(""));
    }
  });
}

/** 10 GB of one letter. */
export function gzipBomb() {
  const member = gzipSync(Buffer.alloc(1e7, "a"));
  return cached("bomb.gz", (path) => writeFileSync(path, Buffer.concat(Array(1000).fill(member))));
}
