// The page as the command line serves it and writes it.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { gitLog } from "../support/inputs.js";
import { CHANGELINE } from "../support/site.js";
import { test as base, expect } from "../support/test.js";

// The program has to find the page by itself.
const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };

const test = base.extend({
  /** A repository with three commits, of which the first is tagged. */
  checkout: async ({}, use, { outputDir }) => {
    const cwd = join(outputDir, "kiln");
    mkdirSync(cwd, { recursive: true });
    const git = (...words) => execFileSync("git", ["-c", "user.name=A. Author", "-c", "user.email=a@example.org", ...words], { cwd, env });
    git("init", "--quiet", "--initial-branch=main");
    git("remote", "add", "origin", "git@github.com:example/kiln.git");
    for (const [file, message] of [["lex.c", "Add a lexer"], ["parse.c", "[Parser] Add a parser (#7)"], ["README", "[Docs] Add a README"]]) {
      writeFileSync(join(cwd, file), `int ${file.split(".")[0]}_count;\n`);
      git("add", file);
      git("commit", "--message", message);
    }
    git("tag", "v1", "HEAD~2");
    await use(cwd);
  },
  /** Runs `changeline open`, and gives the URL that it prints. */
  open: async ({ checkout, tolerated }, use) => {
    const servers = [];
    await use(async (...words) => {
      const server = spawn(CHANGELINE, ["open", "--no-browser", "--port", "0", ...words], { cwd: checkout, env, stdio: ["ignore", "pipe", "ignore"] });
      servers.push(server);
      const [url] = await once(createInterface(server.stdout), "line");
      tolerated.push(new RegExp(`^asked for ${url.split("#")[0]}`));
      return url;
    });
    for (const server of servers) server.kill();
  },
});

test("open shows a range, filtered, with links to the remote, and again after a reload", async ({ open, visit }) => {
  const app = await visit(await open("v1..main", "-q", "[Parser]"));
  await app.shows("1 of 2");
  await expect(app.rows.getByRole("link", { name: "#7" })).toHaveAttribute("href", "https://github.com/example/kiln/issues/7");
  await app.search("path:README", "1 of 2");
  await app.address(/README/);
  await app.page.reload();
  await expect(app.subjects).toHaveText(["Add a README"]);
});

test("open with a failure puts the commit that caused it first", async ({ checkout, open, visit }) => {
  writeFileSync(join(checkout, "make.log"), "parse.c:1:5: error: redefinition of 'parse_count'\n");
  const app = await visit(await open("main", "--failure", "make.log"));
  await app.shows("3 of 3");
  await expect(app.subjects.first()).toHaveText("Add a parser (#7)");
});

test("open gives a range the name that list does, also after a reload", async ({ checkout, open, visit }) => {
  execFileSync("git", ["update-ref", "refs/remotes/origin/main", "v1"], { cwd: checkout, env });
  const app = await visit(await open("origin/main", "main", "-q", "file:origin/main"));
  await app.shows("1 of 3");
  await app.page.reload();
  await expect(app.sidebar.locator(".file bdi")).toHaveText(["origin/main", "main"]);
});

test("open with no argument shows recent history", async ({ open, visit }) => {
  await (await visit(await open())).shows("3 of 3");
});

/** Runs `changeline site`, serves what it wrote, and gives that URL. */
function publish(checkout, site, ...words) {
  execFileSync(CHANGELINE, ["site", ...words, "--out", "public"], { cwd: checkout, env });
  for (const name of readdirSync(join(checkout, "public"), { recursive: true })) {
    const path = join(checkout, "public", name);
    if (statSync(path).isFile()) site.files.set(`812/${name}`, readFileSync(path));
  }
  return `${site.url}812/index.html`;
}

test("a site with a failure shows the ranking and the masked lines, also after a reload", async ({ checkout, visit, site }) => {
  writeFileSync(join(checkout, "make.log"), "parse.c:1:5: error: redefinition of 'parse_count' with password=hunter2\n");
  const app = await visit(publish(checkout, site, "main", "--failure", "make.log"));
  await app.address(/&src=http/);
  await app.page.reload();
  await expect(app.subjects.first()).toHaveText("Add a parser (#7)");
  await expect(app.page.locator(".log-line")).toHaveText([/with password=\[masked\]$/]);
});

test("a written site shows its data at its bare URL, under any path", async ({ checkout, visit, site }) => {
  writeFileSync(join(checkout, "build #8 & 9%.html"), gitLog("", ["[X86] From a file"]).buffer);
  const app = await visit(publish(checkout, site, "v1..main", "build #8 & 9%.html"));
  await app.shows("3 of 3");
  await expect(app.sidebar.locator(".file bdi")).toHaveText(["v1..main", "build #8 & 9%.html"]);
  await (await visit(await app.address(/&src=http/))).shows("3 of 3");
  await expect((await visit(`${site.url}812/index.html#q=[X86]`)).subjects).toHaveText(["From a file"]);
});
