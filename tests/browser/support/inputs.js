// Files to load: small ones made on the spot, and large ones made once and kept in target/inputs.

import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";

import { ROOT } from "./site.js";

/** The folder of outside data, if there is one. */
export const DATA = process.env.CHANGELINE_DATA ? resolve(ROOT, process.env.CHANGELINE_DATA) : undefined;
const FOLDER = join(ROOT, "target/inputs");

/**
 * @param {string} name
 * @param {(path: string) => void} make
 */
export function cached(name, make) {
  const path = join(FOLDER, name);
  if (!existsSync(path)) {
    mkdirSync(FOLDER, { recursive: true });
    make(`${path}.${process.pid}`);
    // Another worker may have made it meanwhile, and a browser can't go on reading a file that is replaced.
    if (existsSync(path)) rmSync(`${path}.${process.pid}`);
    else renameSync(`${path}.${process.pid}`, path);
  }
  return path;
}

/** @param {number} number */
export const hash = (number) => `a${number.toString(16).padStart(7, "0")}`.repeat(5);

/**
 * One entry of a `git log`.
 * @param {number} number
 * @param {string} message
 */
export function commit(number, message, { id = hash(number), author = "A", date = "Mon May 3 12:00:00 2021 +0000" } = {}) {
  return `commit ${id}\nAuthor: ${author} <a@example.org>\nDate:   ${date}\n\n    ${message.replaceAll("\n", "\n    ")}\n\n`;
}

/**
 * @param {number} count
 * @param {(index: number) => string} make
 */
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/**
 * A file for the page's file input.
 * @param {string} name
 * @param {string | Buffer} content
 */
export const file = (name, content) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) });

/**
 * @param {string} name
 * @param {string[]} messages Newest first.
 */
export const gitLog = (name, messages) => file(name, messages.map((message, index) => commit(index, message)).join(""));
