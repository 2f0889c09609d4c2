import { inView, loadHistory, rowOf, scrollTo } from "../support/history.js";
import { commit, file, times } from "../support/inputs.js";
import { expect, test } from "../support/test.js";

const overview = (app) => app.page.getByRole("slider", { name: "Overview" });

test("days have headings that stay in view, rows have times, and quiet days show", async ({ visit, site }) => {
  const app = await visit(site.url, { device: { timezoneId: "Asia/Tokyo" } });
  await loadHistory(app);
  await expect(app.list.getByRole("heading").first()).toHaveText("Saturday 1 February 202554 commits");
  await expect(rowOf(app, 0).locator("time")).toHaveText("08:50");
  await app.display("UTC");
  await expect(app.list.getByRole("heading").first()).toHaveText("Friday 31 January 2025144 commits");
  await expect(rowOf(app, 0).locator("time")).toHaveText("23:50");

  await app.list.evaluate((list) => (list.scrollTop = 200 * 30));
  await expect(app.page.locator(".pinned")).toHaveText("Thursday 30 January 2025144 commits");
  await app.search("row:1440..1441", "2 of 100,000");
  await expect(app.page.locator(".gap")).toHaveText("6 days earlier");

  await app.hasStored("files", 1);
  await app.page.reload();
  await app.button("Display").click();
  await expect(app.page.getByRole("switch", { name: "UTC" })).toBeChecked();
});

test("releases are markers, and two clicks choose what is between them @firefox", async ({ app }) => {
  await loadHistory(app);
  await app.button("v100").click();
  await app.search("row:3001..3001", "1 of 100,000");
  await app.button("1 commit").click();
  await expect(app.filter).toHaveValue("range:v97");
  await app.shows("1,000 of 100,000");

  await app.search("/change [13]000$/", "2 of 100,000");
  await app.button("v99").click();
  await expect(app.page.getByRole("alert")).toContainText("From v99");
  await app.button("v97").click();
  await expect(app.filter).toHaveValue("/change [13]000$/ range:v99..v97");
  await app.search("range:v97..v99", "2,000 of 100,000");
});

test("the overview stacks its bars in the chips' colours, reads out, jumps, narrows and zooms", async ({ app }) => {
  await loadHistory(app);
  const hues = (elements) => elements.map((element) => getComputedStyle(element).getPropertyValue("--hue"));
  const layers = await app.page.locator(".overview-bars .layer").evaluateAll(hues);
  expect(layers).toHaveLength(5);
  expect(new Set(layers)).toEqual(new Set(await app.rows.locator(".chip").evaluateAll(hues)));
  await expect(app.button("Zoom in")).toBeHidden();
  await expect(app.page.locator(".overview-axis")).toContainText("2024");
  await rowOf(app, 3).focus();
  await app.press("s");
  await expect(app.page.locator(".overview-marks .is-star")).toHaveCount(1);

  const { x, y, width } = await overview(app).boundingBox();
  await app.page.mouse.move(x + width / 2, y + 30);
  await expect(app.page.locator(".overview-readout")).toContainText(/2023.*commits/);
  await app.page.mouse.down();
  await app.page.mouse.up();
  await expect.poll(async () => Math.abs((await inView(app))[0] - 5e4)).toBeLessThan(3000);

  const [reading] = await inView(app);
  await app.page.mouse.move(x + width * 0.4, y + 30);
  await app.page.mouse.down();
  await app.page.mouse.move(x + width * 0.6, y + 30);
  await app.page.mouse.up();
  await expect(app.filter).toHaveValue(/^since:2023-\S+ until:2023-\S+$/);
  await expect(app.status).toHaveText(/^2\d,\d+ of/);
  await expect.poll(async () => (await inView(app))[0]).toBe(reading);

  await expect(app.button("Zoom out")).toBeHidden();
  await app.button("Zoom in").click();
  await expect(app.page.locator(".overview-axis")).toContainText("Jul 2023");
  await app.button("Zoom out").click();
  await expect(app.button("Zoom out")).toBeHidden();
  await expect(overview(app)).toBeFocused();
});

test("a release in the overview shows what is new in it, by pointer and by keyboard", async ({ app }) => {
  await loadHistory(app);
  const releases = app.page.locator(".overview-names").getByRole("button");
  await releases.first().click();
  await expect(app.filter).toHaveValue(`range:${await releases.first().innerText()}`);
  await app.shows("1,000 of 100,000");
  await overview(app).focus();
  await app.press("Shift+Tab", "Enter");
  await expect(app.filter).toHaveValue("range:v100");
});

test("a commit with no tag is labelled by its folder, as a guess that filters by path", async ({ app }) => {
  const paths = ["net/tcp.c", "disk/cache.c", "docs/disk.md"];
  await app.choose(file("log", times(6, (index) => `${commit(index, `Change ${index}`)}M\t${paths[index % 3]}\n\n`).join("")));
  await app.shows("6 of 6");
  await expect(overview(app)).toBeHidden();
  const guess = app.row("Change 0").getByRole("button", { name: "net/" });
  await expect(guess).toHaveAccessibleDescription("A guess: it has no tag, and mainly changes net/");
  await guess.click();
  await expect(app.filter).toHaveValue("path:^net/");
  await expect(app.subjects).toHaveText(["Change 0", "Change 3"]);
});

test("the overview works by keyboard", async ({ app }) => {
  await loadHistory(app);
  await overview(app).focus();
  await app.press("Home", "Enter");
  await expect.poll(async () => (await inView(app))[0]).toBeGreaterThan(98_000);
  await app.press("End", "Shift+ArrowLeft", "Enter");
  await expect(app.filter).toHaveValue("since:2025-01-06 until:2025-02-02");
  await app.press("+");
  await expect(app.button("Move left")).toBeEnabled();
});

test("on a phone the commits get the screen, and a tap that slips is still a tap", async ({ visit, site }) => {
  const app = await visit(site.url, { device: { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true } });
  await loadHistory(app);
  expect((await app.list.boundingBox()).height).toBeGreaterThan(740 * 0.75);
  expect((await app.page.locator(".overview").boundingBox()).height).toBeLessThan(60);
  const { x, y, width } = await overview(app).boundingBox();
  const touch = await app.page.context().newCDPSession(app.page);
  for (const [type, slip] of [["touchStart", 0], ["touchMove", 6], ["touchEnd"]]) {
    await touch.send("Input.dispatchTouchEvent", { type, touchPoints: slip === undefined ? [] : [{ x: x + width / 2 + slip, y: y + 15 }] });
  }
  await expect.poll(async () => (await inView(app))[0]).toBeGreaterThan(40_000);
  await expect(app.filter).toHaveValue("");
  await app.button("Files and tags").tap();
  await expect(app.sidebar.getByRole("heading", { name: "Tags" })).toBeVisible();
});

test("a wide screen shows the current commit beside the list, with its diff", async ({ visit, site }) => {
  const app = await visit(site.url, { device: { viewport: { width: 1920, height: 1080 } } });
  const pane = app.page.getByRole("region", { name: "Current commit" });
  await app.tryExample();
  await app.row("Suggest the nearest name").locator(".subject").click();
  await expect(pane.getByRole("heading")).toContainText("Suggest the nearest name");
  await expect(pane.locator(".diff").first()).toBeVisible();
  await expect(app.openSubjects).toHaveCount(0);
  await pane.locator(".changed-file[aria-expanded=true]").first().click();
  await expect(pane.locator(".changed-file").first()).toHaveAttribute("aria-expanded", "false");
  await app.row("Suggest the nearest name").press("Enter");
  await expect(app.openSubjects).toHaveCount(1);

  await app.page.getByRole("link", { name: "changeline" }).click();
  await expect(app.button("Try an example")).toBeVisible();
  await loadHistory(app);
  const first = await scrollTo(app, 0.5);
  await rowOf(app, first).focus();
  await app.press("j");
  await expect(rowOf(app, first + 1)).toContainClass("is-current");
  await expect(pane.getByRole("heading")).toHaveText(await rowOf(app, first + 1).locator(".subject").innerText());
  await app.display("Side pane");
  await expect(pane).toBeHidden();
});
