// How much a browser downloads, with each file gzipped as a static host would send it.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { DIST } from "./site.js";

/** @param {string[]} names In the built site. */
export const gzippedBytes = (names) => names.reduce((sum, name) => sum + gzipSync(readFileSync(join(DIST, name))).length, 0);

export const allFiles = () => readdirSync(DIST, { recursive: true, encoding: "utf8" }).filter((name) => statSync(join(DIST, name)).isFile());

/** The page and every file that it names. It draws its first screen without waiting for the worker. */
export function firstScreenFiles() {
  const page = readFileSync(join(DIST, "index.html"), "utf8");
  return ["index.html", ...allFiles().filter((name) => page.includes(name))];
}
