import { holdStill, inView, loadHistory, rowOf, scrollTo } from "../support/history.js";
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
