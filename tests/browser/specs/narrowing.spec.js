import { loadHistory, rowOf } from "../support/history.js";
import { file, gitLog, times } from "../support/inputs.js";
import { expect, test } from "../support/test.js";

const facet = (app, name) => app.sidebar.locator(".facet-name").filter({ has: app.page.getByText(name, { exact: true }) });

test("a facet's counts ignore its own choice, and nothing moves under the pointer", async ({ app }) => {
  await loadHistory(app);
  await expect(facet(app, "Core team")).toContainText("50,000");
  await facet(app, "Docs team").click();
  await app.shows("25,000 of 100,000");
  await facet(app, "Core team").click();
  await app.shows("75,000 of 100,000");

  const { y } = await facet(app, "README").boundingBox();
  await facet(app, "README").click();
  await app.shows("15,000 of 100,000");
  await expect(facet(app, "X86")).toHaveText("X860");
  expect((await facet(app, "README").boundingBox()).y).toBe(y);
  await app.list.hover();
  await expect(facet(app, "X86")).toBeHidden();
});

test("paths are a tree, and each finds exactly its count", async ({ app }) => {
  await loadHistory(app);
  await app.button("Look in lib/").click();
  await app.button("Look in arm/").click();
  await expect(facet(app, "Regs.td")).toContainText("20,000");
  await facet(app, "Regs.td").click();
  await app.shows("20,000 of 100,000");
  await expect(app.filter).toHaveValue("path:=lib/arm/Regs.td");
  await app.search("path:*.cpp", "40,000 of 100,000");
  for (const [query, count] of [["path:arm/,x86/", "40,000"], ["Regs.td", "20,000"]]) {
    await app.search(query, "0 of 100,000");
    await app.button(/^Search for /).click();
    await app.shows(`${count} of 100,000`);
  }
});

test("a tag with a space is completed, and a click keeps what is half typed", async ({ app }) => {
  await loadHistory(app);
  await app.type("[Code G");
  await app.page.getByRole("option", { name: "Code Gen" }).click();
  await app.shows("20,000 of 100,000");
  await app.filter.fill('"half typ');
  await facet(app, "ARM").click();
  await expect(app.filter).toHaveValue('[ARM] "half typ');
  await expect(rowOf(app, 1)).toBeVisible();
  await expect(rowOf(app, 2)).toBeHidden();
});

test("a named view is kept, and works on another file in another tab", async ({ app, visit, site }) => {
  await loadHistory(app);
  await app.search("[X86] OR [ARM]", "40,000 of 100,000");
  await app.pick("More", "Save this view…");
  await app.dialog.getByRole("textbox", { name: "Name" }).fill("My components");
  await app.press("Enter");
  await expect(facet(app, "My components")).toHaveAttribute("aria-pressed", "true");

  const other = await visit(site.url, { beside: app });
  await other.tryExample();
  await facet(other, "My components").click();
  await other.shows("7 of 22");
  await other.button("Delete the view My components").click();
  await expect(facet(app, "My components")).toBeHidden();
  await other.button("Undo").click();
  await expect(facet(app, "My components")).toBeVisible();
});

test("ticking all matches is undone, but for the ticks that were there before", async ({ app }) => {
  await loadHistory(app);
  await rowOf(app, 1).focus();
  await app.press("x");
  await app.search("range:v100", "1,000 of 100,000");
  await app.pick("More", "Tick all matches as reviewed");
  await expect(app.page.getByText("1,000 of 1,000 reviewed")).toBeVisible();
  await app.button("Undo").click();
  await expect(app.page.getByText("1 of 1,000 reviewed", { exact: true })).toBeVisible();
  await app.hasStored("marks", 1);
});

test("files of one name are told apart, all can be removed, and Back returns them", async ({ app }) => {
  await app.choose(gitLog("log.txt", ["Add the cache"]));
  await app.shows("1 of 1");
  await app.choose(gitLog("log.txt", ["Drop the cache", "Time it"]));
  await app.shows("2 of 2");
  await expect(app.sidebar).toContainText("Drop the cache");
  await app.pick("More", "Start over");
  await expect(app.page.locator(".recent")).toContainText("Add the cache");
  await app.page.goBack();
  await app.shows("2 of 2");
});

test("many notices are one line, from which each can be reached, and one goes when its file is mended", async ({ app }) => {
  await app.tryExample();
  await app.choose(times(60, (index) => file(`${index}.txt`, "")));
  await expect(app.notices.locator("summary b")).toHaveText("60 errors");
  await expect(app.page.getByRole("alert")).toHaveCount(0);
  await app.notices.locator("summary").click();
  await app.button("Show more: 10 left").click();
  await expect(app.page.getByRole("alert")).toHaveCount(60);
  await app.choose(gitLog("59.txt", ["Mended"]));
  await expect(app.page.getByRole("alert")).toHaveCount(59);
});
