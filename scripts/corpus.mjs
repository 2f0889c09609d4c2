// Turns git clones into the histories that `./dev train` and `./dev bench` read: one NAME.jsonl.gz
// each, oldest commit first. `./dev corpus` runs it, and supplies the first two arguments.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { gzipSync } from "node:zlib";

const USAGE = `usage: ./dev corpus --clone [NAME…]    clone the projects that the model was trained on, or some of them
       ./dev corpus [NAME=]CLONE…      use clones that you have. Those with one name make one history`;

/**
 * @typedef {object} Project
 * @property {string[]} repositories On GitHub.
 * @property {string[]} commits Tells `git log` which commits to take.
 */

/** @type {Record<string, Project>} */
const PROJECTS = {
  llvm: {
    repositories: ["clang", "lld", "compiler-rt", "libcxx"].map((name) => `llvm-mirror/${name}`),
    commits: ["--since=2013-01-01T00:00:00Z", "--until=2019-01-01T00:00:00Z", "HEAD"],
  },
  zorg: { repositories: ["llvm/llvm-zorg"], commits: ["--since=2015-01-01T00:00:00Z", "fdb10180aeb7763add7215a1c068f505ede9cc17"] },
  circt: { repositories: ["llvm/circt"], commits: ["afa566aabda8a7bcb2d30c971a2b2ebd3dff069f"] },
  buildbot: { repositories: ["buildbot/buildbot"], commits: ["--since=2014-01-01T00:00:00Z", "b3459bc651839730d871df6066f17e0126064134"] },
  git: { repositories: ["git/git"], commits: ["--since=2021-01-01T00:00:00Z", "1a3e64c6c4a623626ff0687008732a8e007e2a1c"] },
  vite: { repositories: ["vitejs/vite"], commits: ["a98c8d95d552c6fa98ab66fb810f5b39ad5abf49"] },
};

/** A mirror of Subversion ends every message with such a line, which would give its end away. */
const MIRROR_LINE = /^(git-svn-id|llvm-svn): .*$/gm;
const EMAIL_ADDRESS = /[\w.+-]+@[\w-]+(\.[\w-]+)+/g;
const MASK = "someone@example.org";

/**
 * The commits of one clone, without merges, oldest first.
 * @param {string} clone
 * @param {string[]} which
 */
async function readCommits(clone, which) {
  const options = ["--reverse", "--no-merges", "--no-show-signature", "--encoding=UTF-8", "-z", "--format=%H%n%an%n%aI%n%B"];
  const git = spawn("git", ["-C", clone, "log", ...options, ...which, "--"], { stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(git, "close");
  const commits = [];
  let unfinished = "";
  for await (const piece of git.stdout.setEncoding("utf8")) {
    const entries = (unfinished + piece).split("\0");
    unfinished = entries.pop() ?? "";
    for (const entry of entries) {
      const [id, author, date, ...lines] = entry.split("\n");
      const message = lines.join("\n").replaceAll("\r\n", "\n").replace(MIRROR_LINE, "").replace(EMAIL_ADDRESS, MASK).trim();
      if (message) commits.push({ id, author, email: MASK, date, message });
    }
  }
  const [code] = await ended;
  if (code !== 0) throw new Error(`git can't read ${clone}`);
  return commits;
}

/**
 * Clones the commits alone, with no files, unless that has been done.
 * @param {string} repository
 * @param {string} folder
 */
function cloneOf(repository, folder) {
  const clone = join(folder, `${repository}.git`);
  if (!existsSync(clone)) {
    execFileSync("git", ["clone", "--bare", "--single-branch", "--filter=tree:0", `https://github.com/${repository}.git`, clone], { stdio: "inherit" });
  }
  return clone;
}

/**
 * The clones of each history that the arguments ask for.
 * @param {string[]} words
 * @param {string} cloneFolder
 */
function chooseClones(words, cloneFolder) {
  /** @type {Map<string, string[]>} */
  const clones = new Map();
  if (words[0] === "--clone") {
    for (const name of words.length > 1 ? words.slice(1) : Object.keys(PROJECTS)) {
      if (!PROJECTS[name]) throw new Error(`${name} isn't one of ${Object.keys(PROJECTS).join(", ")}`);
      clones.set(name, PROJECTS[name].repositories.map((repository) => cloneOf(repository, cloneFolder)));
    }
    return clones;
  }
  if (words.length === 0 || words.some((word) => word.startsWith("-"))) throw new Error(USAGE);
  for (const word of words) {
    const [, name = basename(resolve(word), ".git"), clone = word] = word.match(/^([\w.-]+)=(.+)$/) ?? [];
    clones.set(name, [...(clones.get(name) ?? []), clone]);
  }
  return clones;
}

const [folder, cloneFolder, ...words] = process.argv.slice(2);
try {
  for (const [name, clones] of chooseClones(words, cloneFolder)) {
    const commits = (await Promise.all(clones.map((clone) => readCommits(clone, PROJECTS[name]?.commits ?? ["HEAD"])))).flat();
    if (clones.length > 1) commits.sort((a, b) => Date.parse(a.date) - Date.parse(b.date));
    const path = join(folder, `${name}.jsonl.gz`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(path, gzipSync(Buffer.concat(commits.map((commit) => Buffer.from(`${JSON.stringify(commit)}\n`)))));
    console.log(`${path}: ${commits.length.toLocaleString("en")} commits`);
  }
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
}
