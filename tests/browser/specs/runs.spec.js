import { changes, CULPRIT, earlierLogs, redLogs, writeFolder, zip } from "../support/runs.js";
import { expect, test, WITH_CLIPBOARD } from "../support/test.js";

/** @typedef {import("../support/app.js").App} App */

const failures = (/** @type {App} */ app) => app.card.getByRole("list", { name: "Failures", includeHidden: true }).locator("button");
const question = (/** @type {App} */ app) => app.page.getByRole("group", { name: "New logs" });

const COMPARED = [/^new .*test_total.* only on Windows/, /^already failing .*test_order.* in all 3 jobs/, /^flaky .*test_expiry/];

/** @param {App} app */
async function compare(app) {
  await app.hasStarted();
  await app.drop([changes(), zip("red.zip", redLogs()), zip("green.zip", earlierLogs())]);
  await question(app).getByRole("button", { name: "green.zip" }).click();
  await expect(failures(app)).toHaveText(COMPARED);
  await app.shows("4 of 4");
}

test("a drop, one click and Copy report are the whole job", async ({ visit }) => {
  const app = await visit(undefined, WITH_CLIPBOARD);
  await compare(app);
  await expect(app.card.locator(".failure-list summary")).toHaveText("3 failures: 1 new, 1 already failing, 1 flaky");
  await expect(failures(app).first()).toBeHidden();
  await expect(app.card.locator(".key")).toHaveText(/^ValueError: cannot round a price of None .*test_total new · only on Windows · red.zip$/);
  await expect(app.card.locator(".log")).not.toContainText("fragile");
  await expect(app.subjects.first()).toHaveText(CULPRIT);
  await app.button("Copy report").click();
  await expect.poll(() => app.clipboard()).toMatch(new RegExp(`cannot round a price[^]*${CULPRIT}`));
});

test("the list starts open if the failures have different suspects", async ({ app }) => {
  await app.drop([changes(), zip("red.zip", redLogs())]);
  await expect(app.card.locator(".own-suspect:visible")).toHaveCount(2);
  await expect(app.card.locator(".own-suspect", { hasText: CULPRIT })).toBeVisible();
});

test("an old failure is ranked with one click, and the choice, a star and the baseline outlast a reload @firefox", async ({ app }) => {
  await compare(app);
  await app.press("j", "s");
  await app.openFailures();
  await failures(app).nth(1).click();
  await app.address(/&baseline=.*&failure=1/);
  await app.page.reload();
  await expect(app.subjects.first()).toHaveText("Sort the labels");
  await expect(failures(app).nth(1)).toHaveAttribute("aria-pressed", "true");
  await app.openFailures();
  await app.button("Back to the new failures").click();
  await expect(app.subjects.first()).toHaveText(CULPRIT);
  await app.search("is:starred", "1 of 4");
});

test("a baseline that is removed comes back with Back, and Recent opens a run with its baseline", async ({ app, visit }) => {
  await compare(app);
  await app.address(/&baseline=/);
  const later = await visit(undefined, { beside: app });
  await later.button("red.zip").click();
  await expect(failures(later)).toHaveText(COMPARED);

  await app.fromCardMenu("Remove the good run");
  await expect(app.card).not.toContainText("already failing");
  await app.address(/^(?!.*&baseline=)/);
  await app.page.goBack();
  await expect(failures(app)).toHaveText(COMPARED);
});

test("a reason opens the log of its own job, and the viewer switches jobs", async ({ app }) => {
  await compare(app);
  await app.row(CULPRIT).locator(".reasons").getByRole("button", { name: "log" }).first().click();
  const job = app.dialog.getByRole("combobox", { name: "Job" });
  await expect(job).toHaveValue("test (windows)");
  await expect(app.dialog.locator(".is-target")).toContainText(/prices|test_total/);
  await job.selectOption("test (macos)");
  await expect(app.dialog.locator(".log")).toContainText("RERUN");
  await expect(app.dialog.locator(".log")).not.toContainText("prices");
});

test("a later log joins the run, and a second zip is asked about", async ({ app }) => {
  const [ubuntu, macos, windows] = redLogs();
  await app.drop([changes(), ubuntu, macos]);
  await expect(app.card).toContainText("2 logs · 2 jobs");
  await app.drop([windows]);
  await expect(app.card).toContainText("3 logs · 3 jobs");
  await question(app).getByRole("button", { name: "Dismiss" }).click();
  await app.drop([zip("green.zip", earlierLogs())]);
  await app.button("Make it the baseline").click();
  await expect(failures(app)).toHaveText(COMPARED);
});

test("the dialog takes a folder as the run, and several files as its baseline", async ({ app }, { outputDir }) => {
  await app.choose(changes());
  await app.button("Find the culprit").click();
  await app.dialog.locator("input[webkitdirectory]").setInputFiles(writeFolder(`${outputDir}/night`, redLogs()));
  await expect(app.card).toContainText("night · 3 jobs");
  await app.fromCardMenu("Compare with a good run");
  await app.dialog.locator("input[type=file]").first().setInputFiles(earlierLogs());
  await expect(failures(app)).toHaveText(COMPARED);
});

test("a link without the logs shows the ranking and the new failure's lines", async ({ app, visit }) => {
  await compare(app);
  await app.openShare();
  await app.changeLink(app.dialog.getByRole("checkbox", { name: "Include the failure's lines" }));
  const colleague = await visit(await app.takeLink());
  await expect(colleague.subjects.first()).toHaveText(CULPRIT);
  await expect(colleague.card.locator(".log")).toContainText("cannot round a price");
});
