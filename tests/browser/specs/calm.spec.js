// The page shows only what can do something, and says first what is in a list.

import { commit, file, gitLog } from "../support/inputs.js";
import { expect, test } from "../support/test.js";

const gist = (app) => app.page.getByRole("group", { name: "In this list" });

test("a plain list has only the controls that can do something", async ({ app }) => {
  await app.choose(file("page.txt", "Changes\n\nFix a crash\n\nAdd a test\n"));
  await app.shows("2 of 2");
  await expect(app.sidebar.getByRole("heading")).toHaveText(["Files"]);
  expect(await app.controls()).toEqual(["changeline", "Filter", "Find the culprit", "Export", "Share", "More", "Display", "page.txt2 commits"]);
  await app.button("Display").click();
  await expect(app.button("Expand all")).toBeVisible();
  await expect(app.page.getByRole("switch")).toHaveCount(0);
});

test("each part of the line above the list is a click", async ({ app }) => {
  await app.tryExample();
  await expect(gist(app).getByRole("button")).toHaveText(["2 to 5 Mar 2026", "X86 4", "ARM 3", "Inliner 3", "2 reverts"]);
  await gist(app).getByRole("button", { name: "2 reverts" }).click();
  await app.shows("2 of 22");
  await gist(app).getByRole("button", { name: "2 reverts", pressed: true }).click();
  await gist(app).getByRole("button", { name: "ARM" }).click();
  await app.shows("3 of 22");
  await app.pick("3 to 5 Mar 2026", "Last day of these commits");
  await app.shows("1 of 22");
  await expect(app.filter).toHaveValue("[ARM] since:2026-03-05");
  await expect(app.button("5 Mar 2026")).toBeFocused();
  await app.search("range:..a4fbab6", "18 of 22");
  await app.pick("2 to 4 Mar 2026", "Last day of these commits");
  await app.shows("6 of 22");
  await app.pick("4 Mar 2026", "Earlier days too");
  await expect(app.filter).toHaveValue("range:..a4fbab6");
});

test("a facet's minus shows on hover or focus", async ({ app }) => {
  await app.tryExample();
  const [minus, value] = [app.button("Exclude ARM"), app.sidebar.getByRole("button", { name: /^ARM/ })];
  await value.hover();
  await expect(minus).toHaveCSS("opacity", "1");
  await app.filter.hover();
  await expect(minus).toHaveCSS("opacity", "0");
  await app.button("Exclude X86").press("Tab");
  await expect(value).toBeFocused();
  await expect(minus).toHaveCSS("opacity", "1");
});

test("a menu is worked by keys, and gets the focus back from its dialog @firefox", async ({ app }) => {
  await app.tryExample();
  await app.button("More").press("Enter");
  await app.press("j", "ArrowUp");
  await expect(app.button("Help")).toBeFocused();
  await app.press("Enter");
  await expect(app.dialog).toContainText("Prove it by bisecting");
  await app.press("Escape");
  await expect(app.button("More")).toBeFocused();
  await app.press("Enter", "Escape");
  await expect(app.button("Help")).toBeHidden();
});

test("the example of two branches ends in a command, and that of release notes in their preview", async ({ app }) => {
  await app.button("Try two branches").click();
  await app.shows("19 of 26");
  await expect(gist(app)).toContainText("1 needed fix");
  await app.button("Cherry-pick").click();
  await expect(app.dialog.locator("code")).toContainText("git cherry-pick -x 015b8df8");
  await app.button("Close").click();
  await app.pick("More", "Start over");
  await app.button("Try release notes").click();
  await expect(app.dialog.getByRole("document", { name: "Preview" })).toContainText("Accept trailing commas");
});

test("authors start in one column, with or without a size", async ({ app }) => {
  const diff = "diff --git a/a.c b/a.c\n--- a/a.c\n+++ b/a.c\n@@ -1 +1 @@\n-old\n+new\n\n";
  await app.choose([file("log", commit(1, "Sized", { author: "Backend team" }) + diff + commit(2, "Plain", { author: "Bot" })), gitLog("more", ["Other"])]);
  await expect(app.rows.locator(".author")).toHaveCount(3);
  await expect(app.rows.locator(".size")).toHaveCount(1);
  const lefts = await app.rows.locator(".author").evaluateAll((names) => names.map((name) => name.getBoundingClientRect().left));
  expect(new Set(lefts).size).toBe(1);
});

test("a failure's card can be cut down to its verdict", async ({ app }) => {
  await app.tryRedBuild();
  await app.fromCardMenu("Show the verdict alone");
  await expect(app.button("Copy report")).toBeHidden();
  await expect(app.card).toContainText("Likely cause");
  await app.fromCardMenu("Show the whole card");
  await expect(app.button("Copy report")).toBeVisible();
});
