// The size of the site.

import { allFiles, firstScreenFiles, gzippedBytes, wholePageFiles } from "../../support/download.js";
import { figure, table } from "../report.js";

export function run() {
  table("Download", [
    ["What", "Gzipped (KB)"],
    ["To the first screen", figure(gzippedBytes(firstScreenFiles()) / 1e3)],
    ["The whole page, without the worker", figure(gzippedBytes(wholePageFiles()) / 1e3)],
    ["All that a dropped git log needs", figure(gzippedBytes(allFiles().filter((name) => !/^(boundary|reader)/.test(name))) / 1e3)],
    ["The reader of repositories", figure(gzippedBytes(allFiles().filter((name) => name.startsWith("reader"))) / 1e3)],
    ["In all", figure(gzippedBytes(allFiles()) / 1e3)],
  ]);
}
