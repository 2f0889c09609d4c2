import { file, gitLog } from "../support/inputs.js";
import { changesPages, expect, fixtureFile, test, WITH_CLIPBOARD } from "../support/test.js";

/** @typedef {import("../support/app.js").App} App */

const CULPRIT = "Check for overlap at run time";

const errors = (/** @type {App} */ app) => app.card.locator(".log-line.is-error");

test("the card names the likely cause, gives one line of the log, and has the rest a click away", async ({ app }) => {
  await app.tryRedBuild();
  await expect(app.card.locator(".headline")).toHaveText(new RegExp(`^Likely cause: .*${CULPRIT} bc6c898 .+ \\d+% chance$`));
  await expect(app.card.locator(".key-line")).toContainText("AddressSanitizer");
  await expect(app.card.locator(".primary")).toHaveText("Copy report");
  await expect(app.button("Find the culprit")).toHaveCount(0);
  await expect(errors(app).first()).toBeHidden();
  await app.card.locator(".key-line").click();
  await expect(errors(app).first()).toBeInViewport();
  await app.card.getByRole("button", { name: CULPRIT }).click();
  await expect(app.row(CULPRIT)).toBeFocused();
});

test("on a phone the first suspect is on the first screen", async ({ visit }) => {
  const app = await visit(undefined, { device: { viewport: { width: 360, height: 740 }, hasTouch: true } });
  await app.tryRedBuild();
  await expect(app.row(CULPRIT).getByRole("button", { name: "Rule out" })).toBeInViewport({ ratio: 1 });
});

test("unlikely commits open with a click that outlasts a reload, and a ranking has no arcs and no ticks", async ({ app }) => {
  await app.tryRedBuild();
  await expect(app.row("typo")).toHaveCount(0);
  await app.button(/^Unlikely/).click();
  await app.button(/^Cleared/).click();
  await app.address(/unfold=.*unfold=/);
  await app.page.reload();
  await expect(app.rows).toHaveCount(22);
  await expect(app.list.locator(".arc, .i-check")).toHaveCount(0);
  await app.open(CULPRIT);
  await app.button("Reviewed").click();
  await expect(app.row(CULPRIT).locator(".badge")).toHaveText("reviewed");
});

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
  await expect(app.card).toContainText("Now add the build's changes");
  await app.drop(changesPages());
  await app.shows("14 of 14");
  await expect(errors(app)).toHaveText([/pennies/, /on_shelf/]);
  await expect(app.card).toContainText("No commit stands out");

  await app.openFailures();
  await app.card.getByRole("button", { name: /on_shelf/ }).click();
  await app.address(/failure=2/);
  await app.page.reload();
  await app.shows("14 of 14");
  await expect(errors(app)).toHaveText([/on_shelf/]);

  await app.fromCardMenu("Remove the failure");
  await expect(app.card).toBeHidden();
  await expect(app.rows.locator(".chance")).toHaveCount(0);
  await app.address(/^(?!.*&log=)/);
  await app.page.goBack();
  await expect(errors(app)).toHaveText([/on_shelf/]);
});

test("the dialog takes any text as the log, and a file that can't be read leaves the log that was there", async ({ app }) => {
  await app.tryExample();
  await app.button("Find the culprit").click();
  await app.dialog.getByRole("textbox").fill("The <b>nursery</b> is full");
  await app.button("Find suspects").click();
  await expect(app.card.locator(".log-line")).toHaveText(["The <b>nursery</b> is full"]);
  await expect(app.card).toContainText("a guess");
  await app.shows("22 of 22");

  await app.fromCardMenu("Add logs");
  await app.dialog.getByRole("radio", { name: "Replace the failing run" }).check();
  await app.dialog.locator("input[type=file]").first().setInputFiles(file("empty.log", ""));
  await expect(app.notices).toContainText("This log is empty");
  await expect(app.card.locator(".log-line")).toHaveCount(1);
});

test("a long log opens at its error, with only the lines near the view", async ({ app }) => {
  const progress = (/** @type {number} */ count) => "[1/2] Building C object a.c.o\n".repeat(count);
  await app.choose(file("long.log", `${progress(350_000)}b.c:1:1: error: no\n${progress(1000)}the end\n`));
  await app.fromCardMenu("Whole log");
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
  const [cleared, first] = [app.button(/^Cleared/), app.rows.first()];
  await expect(cleared).toContainText("1 commit");
  await app.row(CULPRIT).getByRole("button", { name: "Rule out" }).click();
  await expect(cleared).toContainText("2 commits");
  await expect(first).toContainClass("is-current");
  await expect(first).toBeInViewport();
  for (let repeats = 0; repeats < 3; repeats += 1) {
    await app.page.keyboard.down("r");
    await expect(cleared).toContainText("3 commits");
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
  await expect(bar).toContainText(/^Proved. The first bad commit is .* bc6c898.*It failed, and its parent \w+ passed. That took 2 builds/);
  await expect(bar.locator("code")).toHaveText(/^git revert bc6c898/);
  await expect(app.row(CULPRIT)).toContainText("first bad commit");
  await expect(app.row(CULPRIT).locator(".chance")).toHaveText("proved");
  await expect(app.card).not.toContainText(/\d%/);
});

test("a list is bisected without a log, from the header to the proof", async ({ app }) => {
  await app.choose(gitLog("build-812.txt", ["Fourth", "Third", "Second", "First"]));
  await app.shows("4 of 4");
  await app.button("Find the culprit").click();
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
  await app.fromCardMenu("Stop bisecting");
  await expect(app.card).toHaveCount(0);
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
  await expect(colleague.card.locator(".log-line")).toHaveCount(0);

  await app.openShare();
  await app.changeLink(app.dialog.getByRole("checkbox", { name: "Include the failure's lines" }));
  await expect(app.dialog.locator(".log")).toContainText("AddressSanitizer");
  const shown = await app.dialog.locator(".log-line").allTextContents();
  const trusted = await visit(await app.takeLink());
  await expect(trusted.card.locator(".log-line")).toHaveText(shown);
});
