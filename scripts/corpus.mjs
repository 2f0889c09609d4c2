// Turns git clones into the histories that `./dev train` and `./dev bench` read: one NAME.jsonl.gz
// each, oldest commit first. `./dev corpus` runs it, and supplies the first two arguments.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { gzipSync } from "node:zlib";

const USAGE = `usage: ./dev corpus --clone [NAME…]    clone the projects that the model is trained and scored on, or some of them
       ./dev corpus [NAME=]CLONE…      use clones that you have. Those with one name make one history`;

/**
 * @typedef {object} Project
 * @property {string[]} repositories On GitHub.
 * @property {string[]} commits Tells `git log` which commits to take.
 * @property {string} [folder] Where it goes within the corpus. The benchmarks read only the top level.
 */

/**
 * Projects of which only the newest commits are taken, up to a fixed last one so that training can be repeated.
 * @param {string} folder
 * @param {number} count
 * @param {[name: string, repository: string, last: string][]} rows
 */
function newest(folder, count, rows) {
  return Object.fromEntries(rows.map(([name, repository, last]) => [name, { repositories: [repository], commits: [`--max-count=${count}`, last], folder }]));
}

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

  // These teach the boundary model other styles.
  ...newest("training", 10_000, [
    ["bevy", "bevyengine/bevy", "4805ca792c3e94eef07afd6fa9a2712f388c9a67"],
    ["binaryen", "WebAssembly/binaryen", "bb0caa3fc547e1281391b1235c93f1ed84541c2e"],
    ["cargo", "rust-lang/cargo", "af373f761aa4e42b093c2e453078fd73c8ce54dd"],
    ["cling", "root-project/cling", "41898b0c8b060ae51c733764e6b145ea10332f92"],
    ["coreutils", "coreutils/coreutils", "aa0c0de3508e9150eb0ea610f696ee353dd9353d"],
    ["edk2", "tianocore/edk2", "c5aa7e7d94c0e6b3c0202e15dbf7a5c92dd6a01d"],
    ["emscripten", "emscripten-core/emscripten", "a04d0beef36bfa7661cee4b8dff7d3909303dabc"],
    ["eslint", "eslint/eslint", "c27bc926e496985eb7911c09eb60914b2e4b5d0f"],
    ["fish", "fish-shell/fish-shell", "ff724192d0353341cef6a0a8154b59603d533cd1"],
    ["flask", "pallets/flask", "2ac89889f4cc330eabd50f295dcef02828522c69"],
    ["go-tools", "golang/tools", "8f0f8c7bde0eea32e01e570a0e330c60a0cbaecc"],
    ["googletest", "google/googletest", "7260682388d493f155be62c3ce2efc7c7a9a3dcf"],
    ["halide", "halide/Halide", "abbf7ff983dc19d9994d32c5a5d11a8cdda88ed8"],
    ["hypothesis", "HypothesisWorks/hypothesis", "41004301f02bcb35b7953518ed16705c4cf0211c"],
    ["iwyu", "include-what-you-use/include-what-you-use", "89753cd1d60fbe7a5894bfed6f3fd80abd64499d"],
    ["jekyll", "jekyll/jekyll", "202df571314ba1d18e9fccd81d12aaad4a703c38"],
    ["jemalloc", "jemalloc/jemalloc", "295e48944b200b595a72902a81e1ed8cad6a3866"],
    ["jquery", "jquery/jquery", "51eb576cca6ffce252dc152bf8e91d5230a0d887"],
    ["klee", "klee/klee", "52201696caccd780175d8ee6541bb9fef52a70a8"],
    ["libgit2", "libgit2/libgit2", "0551dfd4ad989b6a3d5683c0d4cf326c6efef929"],
    ["libuv", "libuv/libuv", "6179e7af87413396d5853a1c3722c8b5749336c8"],
    ["maven", "apache/maven", "540897d3d3c329a38e4df9648249c9d407dbc8c2"],
    ["meson", "mesonbuild/meson", "cd1a097e10d3a16062772c985a0dfdd6f5d824bf"],
    ["netty", "netty/netty", "0bb88a3e061f77355627e7fd7fc170ffdada7578"],
    ["nginx", "nginx/nginx", "3f6f7824d4e2eb1ac37dec76683d525ac0ff521c"],
    ["numpy", "numpy/numpy", "1f90bbb55e65e7de68921bc3f1a2d94492fdf689"],
    ["openssh", "openssh/openssh-portable", "0ef0f5a839831c213f24e3f2ae434765c607fb50"],
    ["pandoc", "jgm/pandoc", "0a9a2f261510322ee5a33a2a7facce54b8a718ec"],
    ["prometheus", "prometheus/prometheus", "d15adb9ad7e5d9fbde3a9a8f30200593a5a14d86"],
    ["pytest", "pytest-dev/pytest", "df87db7b0462fb764ef73fa00561adf8ad047572"],
    ["rocksdb", "facebook/rocksdb", "1dfa7297933df05237ac11376d6cb69d32591b1d"],
    ["rubocop", "rubocop/rubocop", "3a42c622171794510e03999c8d55129b73c5dc8f"],
    ["sdl", "libsdl-org/SDL", "38aace93598bcd2ae12eec4d277790425cf08ade"],
    ["spirv-tools", "KhronosGroup/SPIRV-Tools", "47c74f488bad1136559f382ce99e8e52d7a392cd"],
    ["sqlalchemy", "sqlalchemy/sqlalchemy", "f35da7e2b9349a08b8de1f6bd3b07c8bf8616790"],
    ["tmux", "tmux/tmux", "c1f947a3c5bc72a40c32dead736f84c4628791ec"],
    ["tvm", "apache/tvm", "5d4dc8721307cf9677becacf0395c19be130e206"],
    ["util-linux", "util-linux/util-linux", "39465c780eed56034ed1440068a2722fc3331343"],
    ["wasmtime", "bytecodealliance/wasmtime", "e6b33de5139d915a48127fc78b790e2d306cf896"],
    ["z3", "Z3Prover/z3", "aaf2464b21facd4cb4eef3b3eec15c36213bd8bd"],
  ]),

  // These show how it does on a project that it has never seen. Never train or tune on them.
  ...newest("unseen", 4_000, [
    ["kafka", "apache/kafka", "1eb7644349cb07139d6a3c1ad1986979647cac99"],
    ["mpv", "mpv-player/mpv", "b955aa28f3dc93dc6b21485a0d5b7feb8e6dc10f"],
    ["redis", "redis/redis", "4f8cdc2a1ea53e42955af758aabffee67cb455dd"],
    ["scrapy", "scrapy/scrapy", "11079cb1c85b9e75a39a7269943c69d1a975d485"],
    ["tokio", "tokio-rs/tokio", "ea91b33ca57ff0581b38e735cc108f831bccbdaa"],
  ]),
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
    const path = join(folder, PROJECTS[name]?.folder ?? "", `${name}.jsonl.gz`);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, gzipSync(Buffer.concat(commits.map((commit) => Buffer.from(`${JSON.stringify(commit)}\n`)))));
    console.log(`${path}: ${commits.length.toLocaleString("en")} commits`);
  }
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
}
