import { file, gitLog } from "../support/inputs.js";
import { changesPages, expect, fixtureFile, test, WITH_CLIPBOARD } from "../support/test.js";

/** @typedef {import("../support/app.js").App} App */

const CULPRIT = "Check for overlap at run time";

const panel = (/** @type {App} */ app) => app.page.getByRole("region", { name: "Failure", exact: true });
const errors = (/** @type {App} */ app) => panel(app).locator(".log-line.is-error");

test("a suspect's reasons lead to the hunk and to the log's line @firefox", async ({ app }) => {
  await app.tryRedBuild();
  await expect(app.subjects.first()).toHaveText(CULPRIT);
  const reason = app.row(CULPRIT).locator(".reasons li").first();
  await expect(reason).toContainText("alias.c");
  await reason.getByRole("button", { name: "log" }).click();
  await expect(app.dialog.locator(".is-target")).toContainText("opt/alias.c:89");
  await app.button("Close").click();
  await reason.getByRole("button", { name: "diff" }).click();
  await expect(app.page.getByText("pair.first->extent->length")).toBeInViewport();
});

test("a log that is dropped before the changes waits for them, and survives a reload and Back", async ({ app }) => {
  await app.drop([fixtureFile("logs/gcc-make.log")]);
  await expect(panel(app)).toContainText("Now add the build's changes");
  await app.drop(changesPages());
  await app.shows("14 of 14");
  await expect(errors(app)).toHaveText([/pennies/, /on_shelf/]);
  await expect(panel(app)).toContainText("No commit stands out");

  await panel(app).getByRole("combobox").selectOption({ index: 2 });
  await app.address(/failure=2/);
  await app.page.reload();
  await app.shows("14 of 14");
  await expect(errors(app)).toHaveText([/on_shelf/]);

  await app.button("Remove the failure").click();
  await expect(panel(app)).toBeHidden();
  await expect(app.rows.locator(".chance")).toHaveCount(0);
  await app.address(/^(?!.*&log=)/);
  await app.page.goBack();
  await expect(errors(app)).toHaveText([/on_shelf/]);
});

test("the dialog takes any text as the log, and a file that can't be read leaves the log that was there", async ({ app }) => {
  await app.tryExample();
  await app.button("Failure").click();
  await app.dialog.getByRole("textbox").fill("The <b>nursery</b> is full");
  await app.button("Find suspects").click();
  await expect(panel(app).locator(".log-line")).toHaveText(["The <b>nursery</b> is full"]);
  await expect(panel(app)).toContainText("a guess");
  await app.shows("22 of 22");

  await app.button("Add logs").click();
  await app.dialog.getByRole("radio", { name: "Replace the run" }).check();
  await app.dialog.locator("input[type=file]").first().setInputFiles(file("empty.log", ""));
  await expect(app.notices).toContainText("This log is empty");
  await expect(panel(app).locator(".log-line")).toHaveCount(1);
});

test("a long log opens at its error, with only the lines near the view", async ({ app }) => {
  const progress = (/** @type {number} */ count) => "[1/2] Building C object a.c.o\n".repeat(count);
  await app.choose(file("long.log", `${progress(350_000)}b.c:1:1: error: no\n${progress(1000)}the end\n`));
  await app.button("Whole log").click();
  await expect(app.dialog.locator('[data-line="350001"]')).toBeInViewport();
  expect(await app.dialog.locator(".log-line").count()).toBeLessThanOrEqual(400);
  await app.press("End");
  await expect(app.dialog.getByText("the end")).toBeInViewport();
  await app.dialog.getByRole("combobox").selectOption({ index: 0 });
  await expect(app.dialog.locator('[data-line="1"]')).toBeInViewport();
});

test("ruling a commit out ranks the rest again, and the report says so", async ({ visit }) => {
  const app = await visit(undefined, WITH_CLIPBOARD);
  await app.tryRedBuild();
  await app.open(CULPRIT);
  await app.button("Copy git revert").click();
  await expect.poll(() => app.clipboard()).toMatch(/^git revert bc6c898[0-9a-f]{33}$/);
  await app.row(CULPRIT).getByRole("button", { name: "Rule out" }).click();
  await expect(app.subjects.first()).not.toHaveText(CULPRIT);
  await app.button("Copy report").click();
  await expect.poll(() => app.clipboard()).toMatch(/AddressSanitizer[^]*Ruled out[^]*bc6c898/);
});

test("ruling out keeps the next suspect in view and under the cursor, and a held key rules out one", async ({ visit }) => {
  const app = await visit(undefined, { device: { viewport: { width: 1280, height: 700 } } });
  await app.tryRedBuild();
  const [ruledOut, first] = [app.page.locator(".row.is-ruled-out"), app.rows.first()];
  await app.row(CULPRIT).getByRole("button", { name: "Rule out" }).click();
  await expect(ruledOut).toHaveCount(1);
  await expect(first).toContainClass("is-current");
  await expect(first).toBeInViewport();
  for (let repeats = 0; repeats < 3; repeats += 1) {
    await app.page.keyboard.down("r");
    await expect(ruledOut).toHaveCount(2);
  }
  await expect(first).toBeInViewport();
  await app.search("typo", "1 of 22");
  expect((await app.address(/q=typo/)).match(/&out=/g)).toHaveLength(2);
});

test("bisecting proves the likely suspect in two builds, and goes on after a reload", async ({ app }) => {
  await app.tryRedBuild();
  await app.button("Bisect").click();
  const bar = app.page.getByRole("group", { name: "Bisection" });
  await expect(bar).toContainText("22 commits are left");
  const answer = async () => {
    const isCulprit = (await bar.locator("code").innerText()).startsWith("git checkout bc6c898");
    await app.answerBisection(() => app.button(isCulprit ? "Bad" : "Good").click());
  };
  await answer();
  await app.address(/&(good|bad)=/);
  await app.page.reload();
  await app.shows("22 of 22");
  await answer();
  await expect(bar).toContainText(/The first bad commit is bc6c898/);
  await expect(bar.locator("code")).toHaveText(/^git revert bc6c898/);
  await expect(app.row(CULPRIT)).toContainText("first bad commit");
});

test("a list is bisected without a log, from the Failure dialog to the proof", async ({ app }) => {
  await app.choose(gitLog("build-812.txt", ["Fourth", "Third", "Second", "First"]));
  await app.shows("4 of 4");
  await app.button("Failure").click();
  await app.button("Bisect without a log").click();
  const bar = app.page.getByRole("group", { name: "Bisection" });
  await expect(bar).toContainText(/4 commits are left.*Second/);
  await app.answerBisection(() => app.button("Good").click());
  await app.address(/&good=/);
  await app.page.reload();
  await expect(bar).toContainText(/2 commits are left.*Third/);
  await app.answerBisection(() => app.button("Bad").click());
  await expect(bar).toContainText(/The first bad commit is.*Third.*It failed, and its parent .* passed/);
  await expect(app.row("Third")).toContainText("first bad commit");
  await app.button("Stop bisecting").click();
  await expect(panel(app)).toHaveCount(0);
});

test("a link carries the ranking, and the failure's lines only when they are ticked and shown", async ({ app, visit }) => {
  await app.tryRedBuild();
  const chance = await app.row(CULPRIT).locator(".chance").innerText();
  expect(await app.address(/&log=/)).not.toContain("AddressSanitizer");
  const plain = await app.share({ kind: "All commits" });
  expect(plain).not.toMatch(/AddressSanitizer|&log=/);
  const colleague = await visit(plain);
  await expect(colleague.subjects.first()).toHaveText(CULPRIT);
  await expect(colleague.row(CULPRIT).locator(".chance")).toHaveText(chance);
  await expect(colleague.row(CULPRIT).locator(".reasons")).toContainText("alias.c");
  await expect(colleague.row(CULPRIT).locator(".reasons button")).toHaveCount(0);
  await expect(panel(colleague).locator(".log-line")).toHaveCount(0);

  await app.openShare();
  await app.changeLink(app.dialog.getByRole("checkbox", { name: "Include the failure's lines" }));
  await expect(app.dialog.locator(".log")).toContainText("AddressSanitizer");
  const shown = await app.dialog.locator(".log-line").allTextContents();
  const trusted = await visit(await app.takeLink());
  await expect(panel(trusted).locator(".log-line")).toHaveText(shown);
});
