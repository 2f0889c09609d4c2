import { history as longLog, holdStill, inView, loadHistory, rowOf, scrollTo } from "../support/history.js";
import { expect, test } from "../support/test.js";

test("the commit being read stays put through ordering, grouping, filtering, Back and a reload @firefox", async ({ app }) => {
  await loadHistory(app);
  const index = Math.ceil((await scrollTo(app, 0.41)) / 5) * 5 + 5;
  const row = rowOf(app, index);
  await row.focus();
  const staysPut = await holdStill(row);
  const position = () => row.getAttribute("aria-posinset");
  const goBack = () => app.page.evaluate(() => history.back());
  for (const change of [
    () => app.display("Order", "Reversed"),
    () => app.display("Group by", "Author"),
    goBack,
    () => app.display("Net changes"),
    () => app.sidebar.getByRole("button", { name: /^X86/ }).click(),
    () => app.button("Clear").click(),
  ]) {
    const before = await position();
    await change();
    await expect.poll(position).not.toBe(before);
    await staysPut();
  }
  await app.hasStored("files", 1);
  await app.page.reload();
  await app.shows("100,000 of 100,000");
  await expect(row).toBeInViewport();
});

test("the commit being read stays in view as the window changes size, and through Expand all and Collapse all @firefox", async ({ app }) => {
  await app.choose(longLog(2000));
  await app.shows("2,000 of 2,000");
  await scrollTo(app, 0.5);
  // The first row of which more than a sliver shows under the pinned heading.
  const topCommit = () =>
    app.list.evaluate((list) => {
      const edge = list.getBoundingClientRect().top + 48;
      return [...list.querySelectorAll("[data-commit]")].find((row) => row.getBoundingClientRect().bottom > edge)?.getAttribute("data-commit");
    });
  const reading = await topCommit();
  const holdsAtEachSize = async () => {
    for (const [width, height] of [[390, 844], [844, 390], [1920, 1080], [1280, 720]]) {
      await app.page.setViewportSize({ width, height });
      await expect(app.page.locator(".pane")).toHaveCount(width === 1920 ? 1 : 0);
      await app.page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
      await expect.poll(topCommit).toBe(reading);
    }
  };
  await holdsAtEachSize();
  await app.press("e");
  await expect(app.openSubjects.first()).toBeAttached();
  await app.list.evaluate((list) => (list.scrollTop += 100));
  await holdsAtEachSize();
  await app.press("e");
  await expect(app.openSubjects).toHaveCount(0);
  await expect.poll(topCommit).toBe(reading);
});

test("the pinned heading names the day of the first row that shows under it", async ({ visit, site }) => {
  const app = await visit(site.url, { device: { timezoneId: "UTC" } });
  await app.choose(longLog(2000));
  await app.search("row:140..300", "161 of 2,000");
  for (const [top, day] of [[45, "Friday 31"], [20, "Thursday 30"], [0, "Thursday 30"], [35, "Friday 31"]]) {
    const heading = app.list.getByRole("heading", { name: "Thursday 30" });
    await heading.evaluate((heading, top) => {
      const list = heading.closest(".list");
      list.scrollTop += heading.getBoundingClientRect().top - list.getBoundingClientRect().top - top;
    }, top);
    await expect(app.page.locator(".pinned")).toContainText(day);
  }
});

test("a commit that the filter takes away leaves its nearest neighbour", async ({ app }) => {
  await loadHistory(app);
  const index = Math.ceil((await scrollTo(app, 0.7)) / 5) * 5 + 5;
  await rowOf(app, index).focus();
  await app.sidebar.getByRole("button", { name: /^ARM/ }).click();
  await app.shows("20,000 of 100,000");
  await expect(rowOf(app, index + 1)).toBeInViewport();
});

test("a new search starts at its first match, and taking it back returns the reader", async ({ app }) => {
  await loadHistory(app);
  const index = await scrollTo(app, 0.3);
  await app.search("[docs]", "20,000 of 100,000");
  await expect.poll(async () => (await inView(app))[0]).toBe(3);
  await app.search("", "100,000 of 100,000");
  await expect(rowOf(app, index)).toBeInViewport();
});

test("after scrolling, keys start from what is in view, and Home and End reach the ends @firefox", async ({ app }) => {
  await loadHistory(app);
  await app.press("j");
  await expect(rowOf(app, 0)).toBeFocused();
  for (const [share, key] of [[0.2, "j"], [0.4, "x"], [0.6, "s"], [0.8, "n"]]) {
    await scrollTo(app, share);
    await app.press(key);
    await expect(app.page.locator(".row.is-current")).toBeInViewport();
    await expect.poll(async () => Math.abs((await inView(app))[0] - share * 1e5)).toBeLessThan(2000);
  }
  await expect(app.dialog).toBeHidden();

  const last = rowOf(app, (await inView(app)).at(-1));
  await last.focus();
  await app.press("Enter");
  await expect(last.locator(".body")).toBeInViewport({ ratio: 0.99 });

  await app.press("End");
  await expect(rowOf(app, 99_999)).toBeInViewport();
  await app.press("Home");
  await expect(rowOf(app, 0)).toBeInViewport();
  await app.search("is:starred OR is:reviewed", "0 of 100,000");
});

test("on a phone Back closes the facets, and undoes something else if they are closed already", async ({ visit, site }) => {
  const app = await visit(site.url, { device: { viewport: { width: 390, height: 844 } } });
  await app.choose(longLog(2000));
  await app.search("[docs]", "400 of 2,000");
  await app.address(/docs/);
  const toggle = app.page.locator("header .facets-toggle");
  await toggle.click();
  await expect(app.sidebar).toBeVisible();
  await app.page.evaluate(() => history.back());
  await expect(app.sidebar).toBeHidden();
  await app.shows("400 of 2,000");
  await toggle.click();
  await app.button("Done").click();
  await app.page.evaluate(() => history.back());
  await app.shows("2,000 of 2,000");
});
