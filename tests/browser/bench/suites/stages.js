// Each stage of a load, in native code. crates/engine/benches/stages.rs does the timing.

import { execFileSync } from "node:child_process";

import { log } from "../../support/logs.js";
import { ROOT } from "../../support/site.js";
import { fixesOfOne } from "../inputs.js";
import { figure, table } from "../report.js";
import { median, repeat } from "../statistics.js";

/** @param {string} file */
function timeStages(file) {
  const command = ["bench", "--quiet", "--locked", "--package", "changeline-engine", "--bench", "stages", "--", file];
  const printed = execFileSync("cargo", command, { cwd: ROOT, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
  return printed.trim().split("\n").map((line) => line.split("\t"));
}

export async function run() {
  const files = {
    "10,000 `git log`": log(1e4, "git-log"),
    "100,000 `git log`": log(1e5, "git-log"),
    "100,000 Changes": log(1e5, "changes-page"),
    "100,000 fixes of one commit": fixesOfOne(1e5),
  };
  /** @type {string[][][][]} For each file, run and stage, the name and the time. */
  const timed = [];
  for (const file of Object.values(files)) timed.push(await repeat(5, () => timeStages(file)));
  table("Stages, in native code (ms)", [
    ["Stage", ...Object.keys(files)],
    ...timed[0][0].map(([name], stage) => [name, ...timed.map((runs) => figure(median(runs.map((run) => Number(run[stage][1])))))]),
  ]);
}
