// Runs a project's tests, and gives their output as a CI machine would have printed it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";

/** More than this comes from a loop that never ends, or from a suite in which everything fails. */
const MOST_BYTES = 2_000_000;
const CI_HOME = "/home/runner";

/** @typedef {{ result: "passed" | "failed" | "unusable", output: string }} Run */

/**
 * @param {import("./checkout.mjs").Checkout} checkout
 * @param {{ command: string[], timeout: number, renames: string[][] }} options
 * @returns {Promise<Run>}
 */
export async function runSuite({ tree, scratch }, { command, timeout, renames }) {
  // With one file for both streams, the lines keep their order.
  const path = join(scratch, ".output");
  const file = openSync(path, "w");
  const suite = spawn(command[0], command.slice(1), { cwd: tree, env: { ...process.env, PWD: tree }, stdio: ["ignore", file, file], detached: true });
  closeSync(file);
  const stop = () => stopGroup(suite.pid);
  const timer = setTimeout(stop, timeout * 1000);
  process.on("exit", stop);
  const [code] = await once(suite, "exit").finally(() => {
    clearTimeout(timer);
    process.off("exit", stop);
    stop();
  });
  if (code === null) return { result: "unusable", output: `The tests were killed, or took over ${timeout} s.` };
  if (statSync(path).size > MOST_BYTES) return { result: "unusable", output: `The tests printed over ${MOST_BYTES} bytes.` };

  // The scratch folder's name can't be part of another, so it goes even where it follows a runner's progress marks.
  const printed = readFileSync(path, "utf8").replaceAll(scratch, `${CI_HOME}/work/${basename(tree)}`);
  const output = renamed(printed, [...renames, [homedir(), CI_HOME]]);
  return { result: code === 0 ? "passed" : output.trim() ? "failed" : "unusable", output };
}

/**
 * Ends the suite, and whatever it started.
 * @param {number | undefined} leader
 */
function stopGroup(leader) {
  try {
    if (leader) process.kill(-leader, "SIGKILL");
  } catch {
    // They have all ended.
  }
}

/**
 * Replaces each folder at the start of a path. Where several fit, the first wins.
 * @param {string} text
 * @param {string[][]} folders Each is an old name and a new one.
 */
function renamed(text, folders) {
  const olds = folders.map(([old]) => old.replace(/[^\w/]/g, "\\$&")).join("|");
  // A colour's code ends in a letter, but isn't part of the path after it.
  const pattern = new RegExp(String.raw`(?<=^|\W|\[[\d;]*m)(?:${olds})(?![\w-])`, "g");
  return text.replace(pattern, (found) => folders.find(([old]) => old === found)?.[1] ?? found);
}
