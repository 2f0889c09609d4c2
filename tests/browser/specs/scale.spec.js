import { writeFileSync } from "node:fs";

import { holdStill } from "../support/history.js";
import { cached, commit, times } from "../support/inputs.js";
import { generatedLog } from "../support/logs.js";
import { expect, test } from "../support/test.js";

const million = () => cached("million.txt", (path) => writeFileSync(path, times(1e6, (index) => commit(index, `Change ${index + 1}\n\nBody`)).join("")));

const scrollTo = (app, share) => app.list.evaluate((list, share) => (list.scrollTop = share * list.scrollHeight), share);
const at = (app, position) => app.page.locator(`[data-commit][aria-posinset="${position}"]`);

/** The first row that is wholly in view, or 0. */
const topRow = (app) =>
  app.list.evaluate((list) => {
    const { top, bottom } = list.getBoundingClientRect();
    const isInView = (row) => row.getBoundingClientRect().top >= top - 1 && row.getBoundingClientRect().top < bottom;
    return Number([...list.querySelectorAll("[data-commit]")].find(isInView)?.getAttribute("aria-posinset") ?? 0);
  });

test("100,000 commits load, scroll to the last, filter, and come back after a reload @firefox", async ({ app }) => {
  await app.choose(generatedLog(1e5, "git-log"));
  await app.shows("100,000 of 100,000");
  await scrollTo(app, 1);
  await expect(at(app, 1e5)).toBeInViewport();
  await expect(at(app, 1e5)).toHaveAttribute("aria-setsize", "100000");
  expect(await app.rows.count()).toBeLessThan(200);
  await app.search("deadlock", "187 of 100,000");
  expect(await app.address(/q=deadlock/)).not.toContain("data=");
  await app.hasStored("files", 1);
  // These are the file, and the two parts of its cache.
  await app.hasStored("blobs", 3);
  await app.page.reload();
  await app.shows("187 of 100,000");
});

test("rows are reused while typing, and end as a fresh page draws them @firefox", async ({ app }) => {
  const drawn = () =>
    app.rows.evaluateAll((rows) => rows.slice(0, 10).map((row) => [row.dataset.commit, row.className, row.ariaSetSize, row.textContent]));
  await app.choose(generatedLog(1e5, "git-log"));
  await app.shows("100,000 of 100,000");
  const first = await app.rows.first().elementHandle();
  await app.filter.pressSequentially("deadlock", { delay: 30 });
  await app.shows("187 of 100,000");
  expect(await first.evaluate((row) => row.isConnected)).toBe(true);
  const typed = await drawn();
  await app.address(/q=deadlock/);
  await app.page.reload();
  await app.shows("187 of 100,000");
  expect(await drawn()).toEqual(typed);
});

test("the scrollbar reaches all of a million rows, closed or open @firefox", async ({ app }) => {
  await app.choose(million());
  await expect(app.status).toHaveText("1,000,000 of 1,000,000 commits", { timeout: 120_000 });
  for (const toggle of ["Expand all", "Collapse all"]) {
    await scrollTo(app, 1);
    await expect(at(app, 1e6)).toBeInViewport({ ratio: 0.9 });
    await scrollTo(app, 0.5);
    await expect.poll(async () => Math.abs((await topRow(app)) - 5e5)).toBeLessThan(2000);

    // The wheel goes row by row, though a pixel of the scrollbar stands for several.
    const reading = await topRow(app);
    await app.list.hover();
    await app.page.mouse.wheel(0, 300);
    await expect.poll(() => topRow(app)).toBeGreaterThan(reading);
    expect(await topRow(app)).toBeLessThan(reading + 20);

    await scrollTo(app, 0);
    await expect(at(app, 1)).toBeInViewport();
    await app.pick("Display", toggle);
    await expect(at(app, 1).locator("[aria-expanded]")).toHaveAttribute("aria-expanded", String(toggle === "Expand all"));
  }
});

test("a drag of the scrollbar is followed though rows come before its event does", async ({ app }) => {
  await app.choose(generatedLog(1e5, "git-log"));
  await app.shows("100,000 of 100,000");
  await scrollTo(app, 0.5);
  await expect.poll(() => topRow(app)).toBeGreaterThan(40_000);
  await app.list.evaluate((list) => {
    const dragUnheard = () => {
      addEventListener("scroll", (event) => event.stopPropagation(), true);
      list.scrollTop = 0;
    };
    list.addEventListener("scroll", dragUnheard, { once: true });
    // This asks for more rows.
    list.scrollTop += 3000;
  });
  await expect(at(app, 1)).toBeInViewport();
});

test("the row being read stays put when others open, close or arrive @firefox", async ({ app }) => {
  const entries = (from) => times(3000, (index) => commit(from + index, `Change ${from + index}\n\nBody`)).join("");
  await app.choose(cached("first.txt", (path) => writeFileSync(path, entries(0))));
  await app.shows("3,000 of 3,000");
  await scrollTo(app, 0.5);
  await expect.poll(() => topRow(app)).toBeGreaterThan(1000);
  const row = app.page.locator(`[data-commit="${await at(app, (await topRow(app)) + 8).getAttribute("data-commit")}"]`);
  await row.focus();
  const staysPut = await holdStill(row);
  for (const isOpen of ["true", "false"]) {
    await app.press("e");
    await expect(row.locator("[aria-expanded]")).toHaveAttribute("aria-expanded", isOpen);
    await staysPut();
  }
  await app.choose(cached("second.txt", (path) => writeFileSync(path, entries(3000))));
  await app.shows("6,000 of 6,000");
  await staysPut();
  await expect(row).toBeFocused();
});

test("a long load shows progress, is filtered as it arrives, and is cancelled", async ({ visit, site }) => {
  // Each slice after the first takes a second, so the load outlasts the test on any machine.
  site.prepend(
    "worker-start.js",
    `const read = Blob.prototype.arrayBuffer;
     Blob.prototype.arrayBuffer = function () {
       return new Promise((go) => setTimeout(go, this.size > 1e6 ? 1000 : 0)).then(() => read.call(this));
     };`,
  );
  const app = await visit();
  await app.tryExample();
  await app.choose(million());
  await expect(app.page.getByRole("progressbar", { name: "Loading" })).toBeVisible();
  await app.filter.fill("/^change 77$/");
  await expect(app.subjects).toHaveText(["Change 77"]);
  await app.button("Cancel").click();
  await app.shows("0 of 22");
});
