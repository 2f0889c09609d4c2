// Large change files, of real commits where there are some, and otherwise of generated ones.

import { createHash } from "node:crypto";
import { appendFileSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

import { generatedCommit } from "./generated.js";
import { cached, commit, DATA, times } from "./inputs.js";
import { ROOT } from "./site.js";

/** @typedef {"git-log" | "changes-page"} Format */
/** @typedef {import("./generated.js").Commit} Commit */

const FOLDER = DATA ? join(DATA, "histories") : join(ROOT, "corpus");
/** The files of real commits: the outside data's, or else those that `./dev corpus` made. */
export const HISTORIES = (existsSync(FOLDER) ? readdirSync(FOLDER) : []).filter((name) => name.endsWith(".jsonl.gz")).sort().map((name) => join(FOLDER, name));

const sha1 = (/** @type {string} */ text) => createHash("sha1").update(text).digest("hex");

/** This key changes when the histories do, so that cached files made from older ones aren't used. */
export const HISTORIES_KEY = sha1(HISTORIES.map((path) => `${path} ${statSync(path).size}`).join()).slice(0, 8);

/**
 * @param {string} path
 * @returns {Commit[]} Oldest first.
 */
export const readHistory = (path) => gunzipSync(readFileSync(path)).toString().trim().split("\n").map((line) => JSON.parse(line));

/**
 * @param {string} path
 * @param {number} count
 * @param {Format} format
 * @param {(number: number) => Commit} commitAt
 */
function writeLog(path, count, format, commitAt) {
  const write = (/** @type {Commit} */ entry) => (format === "git-log" ? commit(0, entry.message, entry) : `\n\n${entry.message}`);
  writeFileSync(path, format === "git-log" ? "" : "Changes");
  // A million commits are more than a string can hold.
  for (let start = 0; start < count; start += 10_000) {
    appendFileSync(path, times(Math.min(10_000, count - start), (index) => write(commitAt(start + index))).join(""));
  }
}

/**
 * The path of a file of generated commits.
 * @param {number} count
 * @param {Format} format
 */
export const generatedLog = (count, format) => cached(`generated-${format}-${count}.txt`, (path) => writeLog(path, count, format, generatedCommit));

/**
 * The path of a file of the histories' commits, newest first, or of generated ones if there are no histories.
 * @param {number} count
 * @param {Format} format
 */
export function log(count, format) {
  if (HISTORIES.length === 0) return generatedLog(count, format);
  return cached(`${HISTORIES_KEY}-${format}-${count}.txt`, (path) => {
    const real = HISTORIES.flatMap(readHistory).sort((a, b) => Date.parse(b.date) - Date.parse(a.date));
    // When they run out they start again, with new ids and one more line, so that none is a duplicate.
    writeLog(path, count, format, (number) => {
      const [entry, round] = [real[number % real.length], Math.floor(number / real.length)];
      return round === 0 ? entry : { ...entry, id: sha1(round + entry.id), message: `${entry.message}\n\nRound: ${round}` };
    });
  });
}
