// How much a browser downloads, with each file gzipped as a static host would send it.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { DIST } from "./site.js";

/** @param {string[]} names In the built site. */
export const gzippedBytes = (names) => names.reduce((sum, name) => sum + gzipSync(readFileSync(join(DIST, name))).length, 0);

export const allFiles = () => readdirSync(DIST, { recursive: true, encoding: "utf8" }).filter((name) => statSync(join(DIST, name)).isFile());

/** The page and every file that it names: all that it needs to start, which leaves out the worker and the models. */
export function wholePageFiles() {
  const page = readFileSync(join(DIST, "index.html"), "utf8");
  return ["index.html", ...allFiles().filter((name) => page.includes(name))];
}

/** `site/start.js` shows a working first screen while the page's WebAssembly is still on its way. */
export const firstScreenFiles = () => wholePageFiles().filter((name) => !name.endsWith(".wasm"));
