import { commit, file, gitLog } from "../support/inputs.js";
import { changesPages, expect, test } from "../support/test.js";

test("a filtered view with an open body is the same from its address in a fresh profile @firefox", async ({ app, visit }) => {
  await app.drop(changesPages());
  await app.search("[X86] -is:nfc", "2 of 14");
  const subjects = [/Fold shuffles/, /Widen the stores/];
  await expect(app.subjects).toHaveText(subjects);
  await app.open("Widen the stores");

  const colleague = await visit(await app.share());
  await colleague.shows("2 of 14");
  await expect(colleague.filter).toHaveValue("[X86] -is:nfc");
  await expect(colleague.subjects).toHaveText(subjects);
  await expect(colleague.openSubjects).toHaveText([/Widen the stores/]);
});

test("matches are highlighted, and one in the body shows its line", async ({ app }) => {
  await app.tryExample();
  await app.search("LEAKED", "1 of 22");
  await expect(app.rows.locator(".matching-line")).toContainText("Each short-lived thread leaked 64 KiB");
  await expect(app.rows.locator("mark")).toHaveText(["leaked"]);
});

test("a body keeps its code, lists its trailers, links its references, and has a raw view", async ({ app }) => {
  const message = "[X86] Fold it\n\nBefore:\n\n  %a = add <2 x i8> %b\n    ret *p\n\nDifferential Revision: https://reviews.llvm.org/D101944";
  await app.choose(gitLog("log", [message]));
  await app.open("Fold it");
  await expect(app.rows.locator("pre")).toHaveJSProperty("textContent", "  %a = add <2 x i8> %b\n    ret *p");
  await expect(app.rows.locator("dt")).toHaveText(/Differential Revision/);
  await expect(app.rows.getByRole("link")).toHaveAttribute("href", "https://reviews.llvm.org/D101944");
  await app.button("Raw").click();
  await expect(app.rows.locator("pre")).toHaveJSProperty("textContent", message);
});

test("a tag is included from a row, and excluded by its minus button", async ({ app }) => {
  await app.tryExample();
  await app.row("Use one shuffle").getByRole("button", { name: "X86" }).click();
  await app.shows("4 of 22");
  await app.button("Exclude SSE").click();
  await app.shows("3 of 22");
  await expect(app.filter).toHaveValue("[X86] -[SSE]");
});

test("typing is one step of the history, and Back, Forward and reload follow it @firefox", async ({ app }) => {
  await app.tryExample();
  await app.address(/&f=/);
  await app.filter.pressSequentially("vector cost");
  await app.address(/q=vector(%20|\+)cost/);
  await app.page.evaluate(() => history.back());
  await app.shows("22 of 22");
  await expect(app.filter).toHaveValue("");
  await app.page.evaluate(() => history.forward());
  await app.shows("2 of 22");
  await app.page.reload();
  await app.shows("2 of 22");
});

/** Yew pauses with a timer once it has drawn for 16 ms. This makes it pause at every chance, and for as long as `isBusy` is set. */
const slowDrawing = () => {
  const [now, wait] = [Date.now, setTimeout];
  let calls = 0;
  Date.now = () => now() + 20 * calls++;
  const whenFree = (then) => (window.isBusy ? wait(whenFree, 10, then) : then());
  window.setTimeout = (then, delay) => (delay ? wait(then, delay) : wait(whenFree, 10, then));
};

/** Types the keys before the page can draw what any of them did. */
async function typeAtOnce(app, ...keys) {
  await app.page.evaluate(() => (window.isBusy = true));
  for (const key of keys) await app.page.keyboard.press(key);
  await app.page.evaluate(() => (window.isBusy = false));
}

test("a click on a matching line leads to it even if the worker replies while drawing is paused", async ({ visit, site }) => {
  const app = await visit(site.url, { before: slowDrawing });
  await app.tryExample();
  await app.search("diff:use_count", "4 of 22");
  await app.page.locator(".matching-change").last().click();
  await expect(app.list.locator(".diff")).toBeFocused();
  await expect(app.list.locator(".diff [aria-current] mark")).toBeInViewport();
});

test("no key is lost when typing outruns drawing", async ({ visit, site }) => {
  const app = await visit(site.url, { before: slowDrawing });
  await app.tryExample();
  const query = "tag:x86 OR tag:arm OR tag:docs OR tag:runtime -is:nfc -is:cancelled -author:nobody";
  for (let round = 0; round < 3; round += 1) {
    await app.page.keyboard.type(`/${query}\njk`);
    await expect(app.filter).toHaveValue(query);
    await expect(app.filter).not.toBeFocused();
  }
});

for (const [keys, query, keepsFocus] of [
  [["c", "Enter", "j"], "is:nfc", false],
  [["ArrowDown", "ArrowDown", "Enter", "x"], "is:nfc x", true],
  [["ArrowDown", "Tab", "x"], "is:nfc x", true],
  [["ArrowDown", "Escape", "Escape", "j"], "is:nf", false],
]) {
  test(`with suggestions shown, ${keys.join(", ")} act in their order, however late the page draws`, async ({ visit, site }) => {
    const app = await visit(site.url, { before: slowDrawing });
    await app.tryExample();
    await app.filter.fill("is:nf");
    await expect(app.page.getByRole("listbox").getByRole("option")).toHaveText([/is:nfc/]);
    await typeAtOnce(app, ...keys);
    await expect(app.filter).toHaveValue(query);
    await expect(app.page.locator("input[type=search]:focus")).toHaveCount(keepsFocus ? 1 : 0);
  });
}

test("a move of the cursor that is drawn late leaves the focus in the filter box", async ({ visit, site }) => {
  const app = await visit(site.url, { before: slowDrawing });
  await app.tryExample();
  await typeAtOnce(app, "j", "j", "/");
  await expect(app.page.locator("[data-commit].is-current")).toHaveCount(1);
  await app.page.keyboard.type("leaked", { delay: 100 });
  await expect(app.filter).toHaveValue("leaked");
});

test("a query that can't be read keeps the results, and shows the place and a hint", async ({ app }) => {
  await app.tryExample();
  await app.search("[X86]", "4 of 22");
  await app.filter.fill("[X86] is:nfx");
  await expect(app.page.locator(".filter-hint b")).toHaveText(/nfx/);
  await expect(app.page.locator(".filter-hint")).toContainText("nfc");
  await app.shows("4 of 22");
});

test("a tag is completed, with its count", async ({ app }) => {
  await app.tryExample();
  await app.type("tag:vec");
  await expect(app.page.getByRole("listbox").getByRole("option")).toHaveText([/vectoriser.*2/i]);
  await app.press("ArrowDown", "Enter");
  await app.shows("2 of 22");
});

test("an example in the help is run by a click", async ({ app }) => {
  await app.tryExample();
  await app.press("?");
  await app.dialog.getByText("More filters").click();
  await app.button("is:reverted").click();
  await expect(app.subjects).toHaveText(["Use huge pages for the nursery"]);
});

test("single-key shortcuts are turned off in the help, for every tab and after a reload", async ({ app, visit, site }) => {
  const other = await visit(site.url, { beside: app });
  const shortcuts = (tab) => tab.page.getByRole("switch", { name: "Single-key shortcuts" });
  await other.button("Help").click();
  await app.page.bringToFront();
  await app.tryExample();
  await app.press("?");
  await shortcuts(app).click();
  await expect(shortcuts(other)).not.toBeChecked();
  await app.page.reload();
  await app.shows("22 of 22");
  // End still works, and shows that the key before it has been dealt with.
  await app.press("e", "End");
  await expect(app.rows.last()).toBeFocused();
  await expect(app.openSubjects).toHaveCount(0);
});

test("groups show their counts and fold, and the order can be reversed", async ({ app }) => {
  await app.choose(gitLog("log", ["[X86] Third", "[ARM] Second", "[X86] First"]));
  await app.display("Order", "reversed");
  await expect(app.subjects).toHaveText(["First", "Second", "Third"]);
  await app.display("Group by", "tag");
  await app.list.getByRole("button", { name: "X86 2 commits" }).click();
  await expect(app.subjects).toHaveText(["Second"]);
});

test("dragging over the overview narrows to those days", async ({ app }) => {
  const date = (day) => `2021-05-${String(day).padStart(2, "0")} 12:00:00 +0000`;
  const days = [...Array(23).fill(20), 19, 11, 10, 2, ...Array(23).fill(1)];
  await app.choose(file("log", days.map((day, index) => commit(index, `Day ${day}`, { date: date(day) })).join("")));
  await app.shows("50 of 50");
  const { x, y, width } = await app.page.getByRole("slider", { name: "Overview" }).boundingBox();
  await app.page.mouse.move(x + width * 0.3, y + 10);
  await app.page.mouse.down();
  await app.page.mouse.move(x + width * 0.7, y + 10);
  await app.page.mouse.up();
  await expect(app.subjects).toHaveText(["Day 11", "Day 10"]);
  await expect(app.filter).toHaveValue(/^since:2021-05-\S+ until:2021-05-\S+$/);
});
