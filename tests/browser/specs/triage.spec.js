import { commit, file, gitLog, hash } from "../support/inputs.js";
import { changesPages, expect, test } from "../support/test.js";

test("ticks, stars and notes reach a colleague by link, and never by the address bar @firefox", async ({ app, visit }) => {
  await app.drop(changesPages());
  await app.search("[X86] OR [ARM] -is:nfc", "4 of 14");
  await app.row("Keep the frame pointer").getByRole("button", { name: "Reviewed" }).click();
  await expect(app.page.locator(".reviewed")).toHaveText("1 of 4 reviewed");
  await app.row("Fold shuffles").getByRole("button", { name: "Star" }).click();
  await app.press("n");
  await app.dialog.getByRole("textbox").fill("Suspect: 100% & <b>");
  await app.press("Enter");
  await expect(app.rows.locator(".note")).toContainText("Suspect: 100% & <b>");
  expect(await app.address(/q=/)).not.toMatch(/&m=/);
  expect(await app.share()).not.toMatch(/&m=/);

  const colleague = await visit(await app.share({ withMarks: true }));
  await colleague.shows("4 of 14");
  await expect(colleague.subjects).toHaveText(await app.subjects.allTextContents());
  await expect(colleague.row("Keep the frame pointer")).toContainText("✓ sender");
  await expect(colleague.row("Fold shuffles")).toContainText("★ sender");
  await expect(colleague.row("Fold shuffles").locator(".note")).toHaveText("Sender's noteSuspect: 100% & <b>");
  await colleague.address(/^(?!.*&m=)/);
});

test("net changes hide a commit and its revert, and keep a revert whose target is absent @firefox", async ({ app }) => {
  await app.drop([...changesPages(), file("wednesday.txt", 'Changes\n\nRevert "[Lexer] Emit textual tokens"\n')]);
  await expect(app.row("huge pages")).toHaveCount(2);
  await expect(app.list.locator(".arc.starts")).toHaveCount(1);
  await app.display("Net changes");
  await app.shows("13 of 15");
  await expect(app.row("huge pages")).toHaveCount(0);
  await expect(app.row("Emit textual tokens").locator(".badge")).toHaveAttribute("title", /isn't in the loaded files/);
});

test("the keyboard alone finds what was reverted in 2023 and never relanded @firefox", async ({ app }) => {
  const revert = (subject, target) => `Revert "${subject}"\n\nThis reverts commit ${hash(target)}.`;
  const history = [
    ["2022-06-01", "Cache the tables"],
    ["2022-06-02", revert("Cache the tables", 0)],
    ["2023-02-01", "Inline the lexer"],
    ["2023-02-02", revert("Inline the lexer", 2)],
    ["2023-05-01", "Fold the loads"],
    ["2023-05-02", revert("Fold the loads", 4)],
    ["2023-05-03", 'Reland "Fold the loads"'],
    ["2023-12-30", "Widen the stores"],
    ["2024-01-02", revert("Widen the stores", 7)],
  ].map(([day, message], number) => commit(number, message, { date: `${day} 12:00:00 +0000` }));
  await app.choose(file("history.txt", history.reverse().join("")));
  await app.shows("9 of 9");
  const query = "is:reverted after:2023 before:2024";
  await app.page.keyboard.type(`/${query}`);
  await app.hasAnswered(query);
  await app.shows("2 of 9");
  await app.press("Enter");
  for (const subject of ["Widen the stores", "Inline the lexer"]) {
    await expect(app.row(subject)).toBeFocused();
    await app.press("x", "j");
  }
  await expect(app.page.locator(".reviewed")).toHaveText("2 of 2 reviewed");
});

test("a badge jumps to the other end of a revert that the filter hides", async ({ app }) => {
  await app.tryExample();
  await app.search("is:reverted", "1 of 22");
  await app.rows.getByRole("button", { name: "reverted" }).click();
  await expect(app.row(/^Revert/)).toBeFocused();
  await expect(app.row(/^Revert/)).toContainText("outside the filter");
});

test("two builds are compared", async ({ app }) => {
  await app.choose([file("green", commit(1, "Old")), file("red", commit(2, "New") + commit(1, "Old"))]);
  await app.shows("2 of 2");
  await app.button("1 only here").click();
  await expect(app.subjects).toHaveText(["New"]);
  await app.button("Clear").click();
  await app.button("1 in both").last().click();
  await expect(app.subjects).toHaveText(["Old"]);
});

test("hashes and issue numbers become links once the repository is known", async ({ app }) => {
  await app.choose(gitLog("log", ["Fix it (#123)"]));
  await app.shows("1 of 1");
  await expect(app.rows.getByRole("link")).toHaveCount(0);
  await app.pick("More", "Link to the repository…");
  await app.dialog.getByRole("textbox").fill("github.com/llvm/circt");
  await app.press("Enter");
  await expect(app.rows.getByRole("link", { name: "#123" })).toHaveAttribute("href", "https://github.com/llvm/circt/issues/123");
  await expect(app.rows.locator("a.id")).toHaveAttribute("href", `https://github.com/llvm/circt/commit/${hash(0)}`);
});

test("the focus goes on to the next row when its own is ticked off the list", async ({ app }) => {
  await app.choose(gitLog("log", ["Third\n\nBody", "Second\n\nBody", "First"]));
  await app.search("-is:reviewed", "3 of 3");
  await app.press("j");
  await expect(app.row("Third")).toBeFocused();
  await app.press("x");
  await expect(app.row("Second")).toBeFocused();
  await app.press("Enter");
  await expect(app.row("Second").locator("[aria-expanded]")).toHaveAttribute("aria-expanded", "true");
});

test("a split and a join are undone, reloaded and shared @firefox", async ({ app, visit }) => {
  await app.choose(file("page", "Changes\n\n[X86] Fix a crash\n\nIt read past the end.\n\n[ARM] Add a test\n\n[MIPS] Sort the tables\n"));
  await app.open("Fix a crash");
  await app.button("Start a new commit here").click();
  await app.shows("4 of 4");
  await app.button("Undo").click();
  await app.shows("3 of 3");
  await app.button("Start a new commit here").click();
  await app.shows("4 of 4");
  await app.row("Sort the tables").getByRole("button", { name: "Actions" }).click();
  await app.row("Sort the tables").getByRole("button", { name: "Join with previous" }).click();
  const corrected = ["Fix a crash", "It read past the end.", "Add a test"];
  await expect(app.subjects).toHaveText(corrected);

  await app.address(/join=/);
  await app.page.reload();
  await expect(app.subjects).toHaveText(corrected);
  const colleague = await visit(await app.share());
  await expect(colleague.subjects).toHaveText(corrected);
  await colleague.press("u");
  await colleague.shows("4 of 4");
});
