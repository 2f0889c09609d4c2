// Each state that the page can be in, for the checks of looks and accessibility.

import { expect, test } from "@playwright/test";

import { makeCheckout } from "./checkout.js";
import { history } from "./history.js";
import { commit, file } from "./inputs.js";
import { changes, earlierLogs, redLogs, zip } from "./runs.js";

const AWKWARD = [
  `[AVeryLongTagNameThatSomeoneReallyUsedOnceInAProject][X86] ${"A subject that goes on and on ".repeat(8)}\n\nSee https://example.org/${"path/".repeat(40)}`,
  "[i18n] إصلاح اتجاه النص في القائمة (#12)\n\nكان النص يظهر من اليسار إلى اليمين.\n\nתיקון כיוון הטקסט בתפריט",
  "docs: 更新安装说明，修正日本語の翻訳 🎉👩‍💻\n\n한국어 문서도 함께 고쳤습니다.",
  `${"unbroken_".repeat(30)}\n\n    ${"code ".repeat(60)}\n\n- one\n- two\n\n> quoted\n\nReviewed-by: ${"Backend team ".repeat(9)}`,
];

/** @typedef {import("./app.js").App} App */

/**
 * In order: each starts where the last one ended.
 * @type {Record<string, (app: App) => Promise<unknown>>}
 */
export const STATES = {
  empty: (app) => app.page.getByText("Get a file with a command").click(),
  error: async (app) => {
    await app.choose([file("empty.txt", ""), file("report.pdf", "%PDF-1.7\n")]);
    await expect(app.page.getByRole("alert")).toHaveCount(2);
  },
  loaded: (app) => app.tryExample(),
  marked: async (app) => {
    await app.press("j", "x", "j", "s", "j", "j", "Enter");
    await app.list.locator(".body").waitFor();
  },
  note: async (app) => {
    await app.press("n");
    await app.dialog.getByRole("textbox").fill("Look at this first");
  },
  share: async (app) => {
    await app.press("Enter");
    await app.list.locator(".note").waitFor();
    await app.openShare();
  },
  export: async (app) => {
    await closeDialog(app);
    await app.openExport("Cherry-pick command");
    await app.dialog.locator("code").waitFor();
  },
  "release notes": async (app) => {
    await closeDialog(app);
    await app.openReleaseNotes();
  },
  display: async (app) => {
    await closeDialog(app);
    await app.button("Display").click();
  },
  help: async (app) => {
    await app.press("Escape");
    await app.pick("More", "Help");
    await app.dialog.getByText("More filters").click();
  },
  suggestions: async (app) => {
    await closeDialog(app);
    await app.type("tag:");
    await app.page.getByRole("listbox").waitFor();
  },
  "wrong query": async (app) => {
    await app.filter.fill("[X86] is:nfx");
    await app.page.locator(".filter-hint").waitFor();
  },
  diff: async (app) => {
    await app.search("diff:use_count", "4 of 22");
    await app.page.locator(".matching-change").first().click();
    await app.page.locator(".diff:focus").waitFor();
  },
  "no matches": (app) => app.search("zyzzyva", "0 of 22"),
  facets: async (app) => {
    await app.search("[X86] -[SSE] cost", "1 of 22");
    if (await app.button("Files and tags").isVisible()) await app.button("Files and tags").click();
    await app.sidebar.waitFor();
  },
  repository: async (app) => {
    await app.pick("More", "Link to the repository…");
    await app.dialog.waitFor();
  },
  "awkward text": async (app) => {
    await closeDialog(app);
    if (await app.button("Done").isVisible()) await app.button("Done").click();
    const author = "A team with a name too long for its column";
    await app.choose(file(`${"a-long-file-name-".repeat(6)}.txt`, AWKWARD.map((message, index) => commit(index, message, { author })).join("")));
    await app.search("file:a-long", "4 of 26");
    await app.press("e");
    await expect(app.openSubjects).toHaveCount(4);
  },
  many: async (app) => {
    await app.press("e");
    await app.choose(history(12_000));
    await app.search("", "12,022 of 12,022");
    await app.press("G");
    await app.page.locator('[aria-posinset="12022"]:focus').waitFor();
  },
  "guesses and a zoomed overview": async (app) => {
    await app.choose(file("untagged.txt", `${commit(20_000, "Cache the blocks")}M\tdisk/cache.c\n`));
    await app.search("cache the blocks", "1 of 12,023");
    await app.list.locator(".chip.is-guess").waitFor();
    // The shortest screen has no overview.
    await app.page.locator(".overview-surface").dispatchEvent("keydown", { key: "+" });
    await app.page.locator(".overview.is-zoomed").waitFor({ state: "attached" });
  },
  notices: async (app) => {
    await app.choose(["one", "two", "three", "a-long-file-name-".repeat(6)].map((name) => file(name, "")));
    await app.notices.locator("summary").click();
  },
  landmarks: async (app) => {
    await app.button("Dismiss all").click();
    await app.search("/change \\d+000$/", "11 of 12,023");
    await app.button("v99").click();
    await app.button("All since").waitFor();
  },
  "two runs": async (app) => {
    await app.page.evaluate(() => (location.hash = ""));
    await app.button("Try an example").waitFor();
    await app.choose([changes(), zip("red.zip", redLogs()), zip(`${"a-long-file-name-".repeat(6)}.zip`, earlierLogs())]);
    await app.page.getByRole("group", { name: "New logs" }).waitFor();
  },
  run: async (app) => {
    await app.button(/^a-long-file-name/).click();
    await app.button("Copy report").waitFor();
  },
  "open card": async (app) => {
    await app.card.locator(".key-line").click();
    await app.openFailures();
    await app.button("More about the failure").click();
    await app.button("Whole log").waitFor();
  },
  bisecting: async (app) => {
    await app.press("Escape");
    await app.button("Bisect").click();
    await app.answerBisection(() => app.button("Bad").first().click());
  },
  proved: async (app) => {
    await app.answerBisection(() => app.button("Good").first().click());
    await app.card.getByText("Proved.").waitFor();
  },
  "whole log": async (app) => {
    await app.fromCardMenu("Whole log");
    await app.dialog.locator(".is-target").waitFor();
  },
  "more logs": async (app) => {
    await closeDialog(app);
    await app.fromCardMenu("Add logs");
    await app.dialog.getByRole("radiogroup").waitFor();
  },
  "dropped repository": async (app) => {
    await closeDialog(app);
    await app.page.evaluate(() => (location.hash = ""));
    await app.button("Try an example").waitFor();
    await app.page.locator("input[webkitdirectory]").setInputFiles(makeCheckout(test.info().outputDir).folder);
    await app.page.getByRole("combobox", { name: "From" }).selectOption("stable");
    await app.shows("2 of 2");
    await app.page.getByRole("combobox", { name: "To", exact: true }).selectOption({ label: "a hash…" });
    await app.page.getByRole("textbox", { name: "To hash" }).waitFor();
  },
  request: async (app) => {
    await app.page.evaluate(() => (location.hash = "src=https://ci.example.org/job/llvm/812/api/json"));
    await app.button("Load from ci.example.org").waitFor();
  },
  loading: async (app) => {
    await app.page.route("**/never.txt", () => {});
    await app.page.evaluate(() => (location.hash = "src=never.txt"));
    await app.button("Cancel").waitFor();
  },
  recent: async (app) => {
    await app.button("Cancel").click();
    await app.button("Forget everything").waitFor();
  },
};

/** @param {App} app */
async function closeDialog(app) {
  await app.press("Escape");
  await expect(app.dialog).toBeHidden();
}
