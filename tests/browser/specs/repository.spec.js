import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

import { makeCheckout } from "../support/checkout.js";
import { dropFromDisk } from "../support/drop.js";
import { file, gitLog } from "../support/inputs.js";
import { expect, test } from "../support/test.js";

const picker = (app, name) => app.page.getByRole("combobox", { name, exact: true });
const isForReader = (request) => request.startsWith("reader");

/** Firefox's driver can't choose a folder. So there its files are chosen, and are given the paths that Firefox would give them. */
async function chooseFolder({ page }, folder) {
  const input = page.locator("input[type=file][webkitdirectory]");
  if (test.info().project.name !== "firefox") return input.setInputFiles(folder);
  const paths = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  await input.evaluate((input, paths) => {
    const plain = document.body.appendChild(Object.assign(document.createElement("input"), { type: "file", multiple: true, id: "plain" }));
    plain.onchange = () => {
      [...plain.files].forEach((file, at) => Object.defineProperty(file, "webkitRelativePath", { value: `app/${paths[at]}` }));
      input.files = plain.files;
      input.dispatchEvent(new Event("change", { bubbles: true }));
      plain.remove();
    };
  }, paths);
  await page.locator("#plain").setInputFiles(paths.map((path) => join(folder, path)));
}

test("a chosen checkout gives a range between two tags, with diffs that outlast a reload @firefox", async ({ app }, { outputDir }) => {
  await chooseFolder(app, makeCheckout(outputDir).folder);
  await app.shows("4 of 4");
  await expect(picker(app, "To")).toHaveValue("main");
  await picker(app, "From").selectOption("v1");
  await picker(app, "To").selectOption("v2");
  await expect(app.sidebar.locator(".file bdi")).toHaveText(["app v1..v2"]);
  await app.search("added:depth", "1 of 2");
  await expect(app.rows.locator("a.id")).toHaveAttribute("href", /^https:\/\/github.com\/o\/app\/commit\/[0-9a-f]{40}$/);
  await expect(app.page.locator(".loading")).toHaveCount(0);

  await app.address(/q=added/);
  await app.page.reload();
  await app.shows("1 of 2");
  await expect(app.button("Choose its folder")).toBeVisible();
  await expect(app.notices).toBeEmpty();
});

test("the reader is downloaded only once a repository is dropped, which a log can come with", async ({ app, site }, { outputDir }) => {
  await app.choose(gitLog("log", ["Another project's commit"]));
  await app.shows("1 of 1");
  expect(site.requests.filter(isForReader)).toEqual([]);
  await dropFromDisk(app.page, [makeCheckout(outputDir).folder]);
  await app.shows("5 of 5");
  await app.choose(file("build.log", "$ make\nsrc/parse.c:1:11: error: unused parameter 'depth'\nmake: *** [Makefile:2: all] Error 1\n"));
  await expect(app.subjects.first()).toHaveText("Fix the parser");
  await expect(app.rows.first()).toContainText("depth");
});

test("a dropped .git is named after its remote, takes a hash and compares branches, and Back moves the pickers", async ({ app }, { outputDir }) => {
  const { folder, git } = makeCheckout(outputDir);
  await dropFromDisk(app.page, [join(folder, ".git")]);
  await app.shows("4 of 4");
  const hash = git("rev-parse", "--short", "main~");
  await picker(app, "From").selectOption({ label: "a hash…" });
  await app.page.getByRole("textbox", { name: "From hash" }).fill(hash);
  await app.press("Enter");
  await app.shows("1 of 1");
  await app.address(new RegExp(hash));

  await picker(app, "From").selectOption("stable");
  await app.shows("2 of 2");
  await app.address(/stable/);
  await app.page.goBack();
  await expect(picker(app, "From")).toHaveValue(hash);
  await app.page.goForward();
  await expect(picker(app, "From")).toHaveValue("stable");

  await app.page.getByRole("switch", { name: "Compare" }).click();
  await expect(app.sidebar.locator(".file bdi").filter({ hasText: ".." })).toHaveText(["app stable..main", "app main..stable"]);
  await app.search("is:picked", "2 of 3");
});

test("a picker keeps the keyboard's focus while its range loads", async ({ app }, { outputDir }) => {
  await chooseFolder(app, makeCheckout(outputDir).folder);
  await app.shows("4 of 4");
  await picker(app, "To").focus();
  await app.press("ArrowDown");
  await app.shows("3 of 3");
  await expect(picker(app, "To")).toBeFocused();
});

test("a repository that git has changed says so, and dropping it again brings the new commit @firefox", async ({ app }, { outputDir }) => {
  const { folder, git, commit } = makeCheckout(outputDir);
  await chooseFolder(app, folder);
  await app.shows("4 of 4");
  await expect(app.page.locator(".loading")).toHaveCount(0);
  commit("Later", "NEWS", "News\n");
  git("gc", "-q");
  await picker(app, "From").selectOption("v1");
  await expect(app.notices).toContainText("git has changed the repository since it was dropped");
  await chooseFolder(app, folder);
  await expect(app.subjects.first()).toHaveText("Later");
  await expect(app.notices).toBeEmpty();
});

test("if the reader can't be started, a notice says so, the files stay, and the next drop works", async ({ app, site, tolerated }, { outputDir }) => {
  tolerated.push(/WebAssembly|wasm/i);
  const { folder } = makeCheckout(outputDir);
  await app.choose(gitLog("log", ["Another project's commit"]));
  site.files.set("reader_bg.wasm", "<html>Log in</html>");
  await chooseFolder(app, folder);
  await expect(app.notices).toHaveText(/^app: The part of the page that reads repositories has stopped.*again\.$/);
  await app.shows("1 of 1");
  site.files.delete("reader_bg.wasm");
  await chooseFolder(app, folder);
  await app.shows("5 of 5");
});
