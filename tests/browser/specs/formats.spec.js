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

test("a text that could be a list or a log is asked about, and the answer outlasts a reload", async ({ app }) => {
  const failure = app.page.getByRole("region", { name: "Failure", exact: true });
  await app.hasStarted();
  await app.paste({ "text/plain": "Cannot reach the cache" });
  await expect(app.page.getByRole("group", { name: "List or log" })).toContainText("pasted text");
  await expect(app.page.getByRole("alert")).toHaveCount(0);
  await app.drop([fixtureFile("formats/one-line/pipes.txt")]);
  await app.shows("5 of 5");
  await app.button("A build's log").click();
  await expect(failure).toContainText("Cannot reach the cache");

  await app.paste({ "text/plain": "Login failed on a retry" });
  await app.button("A list of changes").click();
  await app.shows("6 of 6");
  await app.hasStored("files", 3);
  await app.address(/pasted.*pasted/);
  await app.page.reload();
  await app.shows("6 of 6");
  await expect(failure).toContainText("Cannot reach the cache");
});

test("a text that is given as the log leaves the commits", async ({ app }) => {
  await app.tryExample();
  await app.paste({ "text/plain": "The nursery is full\r\n" });
  await app.shows("23 of 23");
  await app.button("Find the culprit").click();
  await app.dialog.getByRole("textbox").fill("The nursery is full");
  await app.button("Find suspects").click();
  await app.shows("22 of 22");
  await expect(app.notices).toContainText("taken out of the commits");
});
