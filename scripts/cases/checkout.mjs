// A temporary work tree that borrows a clone's objects, and so never changes the clone.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { join, resolve } from "node:path";

/**
 * @typedef {object} Commit
 * @property {string} id
 * @property {string} author
 * @property {string} date
 * @property {string} message
 * @property {string[]} paths
 */

const EMAIL_ADDRESS = /[\w.+-]+@[\w-]+(\.[\w-]+)+/g;

/** @param {string} address */
const masked = (address) => `u${createHash("sha256").update(address).digest("hex").slice(0, 6)}@example.org`;

export class Checkout {
  /**
   * @param {string} clone
   * @param {string} name What the work tree's folder is called.
   */
  constructor(clone, name) {
    this.scratch = realpathSync(mkdtempSync(join(tmpdir(), "cases-")));
    this.tree = join(this.scratch, name);
    process.on("exit", () => rmSync(this.scratch, { recursive: true, force: true, maxRetries: 3 }));
    execFileSync("git", ["clone", "--quiet", "--shared", "--no-checkout", resolve(clone), this.tree], { stdio: "pipe" });
  }

  /**
   * The user's settings are kept out, since they change what a diff looks like.
   * @param {string[]} words
   * @param {Buffer} [input]
   */
  #git(words, input) {
    const env = { ...process.env, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1", GIT_LITERAL_PATHSPECS: "1" };
    return execFileSync("git", ["-c", "core.quotePath=false", ...words], { cwd: this.tree, env, input, stdio: "pipe", maxBuffer: 2 ** 28 });
  }

  /**
   * The newest commits on the line of first parents, oldest first.
   * @param {string} last
   * @param {number} count
   * @returns {Commit[]}
   */
  history(last, count) {
    const format = "--format=%x00%H%n%an%n%aI%n%B%x00";
    const log = this.#git(["log", "--first-parent", "--name-only", "--no-renames", "--reverse", `--max-count=${count}`, format, last, "--"]);
    return [...log.toString().matchAll(/\0([^\0]*)\0([^\0]*)/g)].map(([, head, paths]) => {
      const [id, author, date, ...lines] = head.split("\n");
      const message = lines.join("\n").replaceAll("\r\n", "\n").replace(EMAIL_ADDRESS, masked).trim();
      return { id, author, date, message, paths: paths.split("\n").filter(Boolean) };
    });
  }

  /**
   * Each line that a range of commits added or removed, after its + or -, by file.
   * @param {string} range
   * @param {string[]} paths With none, every file.
   */
  changedLines(range, paths = []) {
    const log = this.#git(["log", "--first-parent", "--patch", "--unified=0", "--format=", range, "--", ...paths]);
    /** @type {Map<string, string[]>} */
    const changed = new Map();
    for (const part of log.toString().split(/^diff --git /m)) {
      const header = /^\+\+\+ b\/(.*?)\t?\n/m.exec(part);
      if (!header) continue;
      const lines = part.slice(header.index + header[0].length).split("\n");
      changed.set(header[1], [...(changed.get(header[1]) ?? []), ...lines.filter((line) => /^[+-]/.test(line))]);
    }
    return changed;
  }

  /**
   * @param {string} commit
   * @param {string} path
   * @returns {string | undefined} Nothing if the file isn't there, or isn't UTF-8.
   */
  read(commit, path) {
    try {
      return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(this.#git(["cat-file", "blob", `${commit}:${path}`]));
    } catch {
      return undefined;
    }
  }

  /**
   * Leaves exactly this commit's files, so that no run sees what an earlier one built.
   * @param {string} commit
   * @returns {boolean} False if the clone lacks one of them.
   */
  reset(commit) {
    return succeeds(() => {
      this.#git(["reset", "--quiet", "--hard", commit]);
      this.#git(["clean", "-ffdxq"]);
    });
  }

  /**
   * Undoes what a commit did to some files.
   * @param {string} commit
   * @param {string[]} paths
   * @returns {boolean} False if later changes are in the way.
   */
  reverse(commit, paths) {
    return succeeds(() => this.#git(["apply", "--reverse"], this.#git(["diff", "--binary", "--no-renames", `${commit}^`, commit, "--", ...paths])));
  }
}

/** @param {() => unknown} work */
function succeeds(work) {
  try {
    work();
    return true;
  } catch {
    return false;
  }
}
