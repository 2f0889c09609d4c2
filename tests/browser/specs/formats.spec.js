// Lists in a layout of one's own, mail about a build, and files that are no list of changes.

import { expect, fixtureFile, test } from "../support/test.js";

test("a layout of one's own is read, and the page says how", async ({ app }) => {
  await app.choose(fixtureFile("formats/one-line/pipes.txt"));
  await app.shows("5 of 5");
  await expect(app.page.locator(".notices")).toContainText("columns: hash, author, (skipped), date, subject");
  await expect(app.row("Accept hexadecimal floats")).toContainText("A. Author");
});

test("a refused file is read anyway, and still is after a reload", async ({ app }) => {
  await app.choose(fixtureFile("formats/refused/readme.md"));
  await expect(app.page.getByRole("alert")).toContainText("such as a README");
  await app.button("Read it anyway").click();
  await expect(app.row("# Lantern")).toBeVisible();
  await expect(app.page.getByRole("alert")).toHaveCount(0);
  await app.hasStored("files", 1);
  await app.page.reload();
  await expect(app.row("# Lantern")).toBeVisible();
});

test("what can't be read at all has no such button", async ({ app }) => {
  await app.choose(fixtureFile("formats/refused/login-page.html"));
  await expect(app.page.getByRole("alert")).toContainText("login page");
  await expect(app.button("Read it anyway")).toHaveCount(0);
});

test("Jenkins' mail gives its commits and its failure", async ({ app }) => {
  await app.choose(fixtureFile("formats/build-mail/jenkins.eml"));
  await app.shows("5 of 5");
  await expect(app.page.getByText("'profiler' undeclared").first()).toBeVisible();
});
