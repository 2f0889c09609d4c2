// A small checkout that git itself has made, with a pack, loose objects, tags and two branches.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/**
 * `main` has four commits, with v1 at the second and v2 at the last. `stable` has v1 and a pick of the third.
 * @param {string} above The folder to make it in.
 */
export function makeCheckout(above) {
  const folder = join(above, "app");
  mkdirSync(folder, { recursive: true });
  const env = { ...process.env, GIT_CONFIG_GLOBAL: "/dev/null" };
  const git = (/** @type {string[]} */ ...words) =>
    execFileSync("git", ["-c", "user.name=Core team", "-c", "user.email=core@example.org", ...words], { cwd: folder, env, encoding: "utf8" }).trim();
  const commit = (/** @type {string} */ subject, /** @type {string} */ path, /** @type {string} */ text) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
    git("add", path);
    git("commit", "-qm", subject);
  };
  git("init", "-qb", "main");
  git("remote", "add", "origin", "https://ci:hunter2@github.com/o/app.git");
  commit("Start", "README", "app\n");
  commit("Add the parser", "src/parse.c", "int parse(void);\n");
  git("tag", "-am", "v1", "v1");
  git("gc", "-q");
  commit("Fix the parser", "src/parse.c", "int parse(int depth);\n");
  commit("Add the docs", "docs/guide.md", "Guide\n");
  git("tag", "v2");
  git("checkout", "-qb", "stable", "v1");
  git("cherry-pick", "-x", "main~");
  git("checkout", "-q", "main");
  return { folder, git, commit };
}
