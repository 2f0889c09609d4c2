// What only a real browser shows of keeping work safe. src/page/simulation tests the rest.

import { gitLog } from "../support/inputs.js";
import { serve } from "../support/site.js";
import { expect, test } from "../support/test.js";

const LOG = gitLog("build-812.txt", ["Third", "Second", "First"]);
const OPEN_TO_ALL = { "Access-Control-Allow-Origin": "*" };

/** Two clicks at one spot, with time between them for the page to change. */
async function slowDoubleClick(app, target, hasChanged) {
  await target.hover();
  for (const clickCount of [1, 2]) {
    await app.page.mouse.down({ clickCount });
    await app.page.mouse.up({ clickCount });
    await hasChanged();
  }
}

test("a double click on a tick marks one commit, though its row leaves the list", async ({ app }) => {
  await app.choose(LOG);
  await app.search("-is:reviewed", "3 of 3");
  await slowDoubleClick(app, app.row("Third").getByRole("button", { name: "Reviewed" }), () => app.shows("2 of 3"));
  await app.search("is:reviewed", "1 of 3");
});

test("a double click on Forget forgets one file, which Undo brings back with its marks", async ({ app, visit, site }) => {
  await app.choose([LOG, gitLog("other.txt", ["Third"])]);
  await app.row("First").getByRole("button", { name: "Star" }).click();
  await app.hasStored("marks", 1);
  const later = await visit(site.url, { beside: app });
  await slowDoubleClick(later, later.button("Forget build-812.txt"), () => expect(later.page.locator(".recent li")).toHaveCount(1));
  await later.button("Undo").click();
  await expect(later.page.locator(".recent li")).toHaveCount(2);
  await later.button("build-812.txt").click();
  await later.search("is:starred", "1 of 3");
});

test("a double click on Good, or Enter held down, answers for one commit", async ({ app }) => {
  await app.tryRedBuild();
  await app.button("Bisect").click();
  const bar = app.page.getByRole("group", { name: "Bisection" });
  const good = bar.getByRole("button", { name: "Good" });
  const skip = bar.getByRole("button", { name: "Skip" });
  // The first answer adds an Undo button, which moves the others.
  await app.answerBisection(() => skip.click());
  await app.answerBisection(() => slowDoubleClick(app, good, () => app.address(/&good=/)));
  await skip.focus();
  await app.answerBisection(() => app.page.keyboard.down("Enter"));
  for (let repeats = 0; repeats < 2; repeats += 1) await app.page.keyboard.down("Enter");
  await app.search("typo", "1 of 22");
  expect((await app.address(/q=typo/)).match(/&(good|bad|skip)=/g)).toEqual(["&skip=", "&good=", "&skip="]);
});

test("Escape saves a typed note @firefox", async ({ app }) => {
  await app.choose(LOG);
  await app.shows("3 of 3");
  await app.press("j", "n");
  await app.dialog.getByRole("textbox", { name: "Note" }).fill("Ask about this");
  await app.press("Escape");
  await expect(app.rows.locator(".note bdi")).toHaveText("Ask about this");
});

test("a note that can't be saved yet survives Escape, and a reload asks first", async ({ app }) => {
  await app.choose(LOG);
  await app.shows("3 of 3");
  await app.press("j", "n");
  await app.dialog.getByRole("textbox", { name: "Note" }).fill("a".repeat(10_001));
  await app.press("Escape");
  await app.button("Undo").click();
  await expect(app.dialog).toContainText("10,001 of 10,000");
  const asked = app.page.waitForEvent("dialog");
  await app.page.evaluate(() => void setTimeout(() => location.reload()));
  await (await asked).dismiss();
  await expect(app.dialog).toContainText("10,001 of 10,000");
});

test("marks that outlast their files can still be forgotten", async ({ app, visit, site }) => {
  await app.choose(LOG);
  await app.shows("3 of 3");
  const home = await visit(site.url, { beside: app });
  await home.button("Forget build-812.txt").click();
  await app.hasStored("files", 0);
  await app.row("Third").getByRole("button", { name: "Star" }).click();
  await expect(home.page.getByText("No files, but 1 marked commit.")).toBeVisible();
  await home.button("Forget everything").click();
  await home.dialog.getByRole("button", { name: "Forget everything" }).click();
  await app.hasStored("marks", 0);
});

test("a note is edited from its end, has a visible limit, and is never cut @firefox", async ({ app }) => {
  await app.choose(LOG);
  await app.shows("3 of 3");
  await app.press("j", "n");
  const field = app.dialog.getByRole("textbox", { name: "Note" });
  await field.fill("a".repeat(10_001));
  await expect(app.dialog).toContainText("10,001 of 10,000");
  await expect(app.button("Save")).toBeDisabled();
  await field.fill("a".repeat(9_990));
  await app.press("Enter");
  await expect(app.rows.locator(".note")).toBeVisible();
  await app.press("n");
  await expect(field).toBeFocused();
  await app.page.keyboard.type(" flaky\n");
  await expect(app.rows.locator(".note bdi")).toHaveText(`${"a".repeat(9_990)} flaky`);
  await app.search("note:flaky", "1 of 3");
});

test("the browser is asked to keep the storage once there is a mark", async ({ visit, site }) => {
  const app = await visit(site.url, { before: () => (navigator.storage.persist = async () => (window.asked = true)) });
  await app.choose(LOG);
  await app.shows("3 of 3");
  expect(await app.page.evaluate(() => window.asked)).toBeUndefined();
  await app.row("First").getByRole("button", { name: "Star" }).click();
  await expect.poll(() => app.page.evaluate(() => window.asked)).toBe(true);
});

test("a host that never answers is given up, and the link stays", async ({ visit, site, tolerated }) => {
  const silent = await serve(() => {});
  tolerated.push(new RegExp(silent.url));
  const before = () => {
    const wait = setTimeout;
    window.setTimeout = (then, delay) => wait(then, delay === 30_000 ? 300 : delay);
  };
  const app = await visit(`${site.url}#src=${silent.url}812.txt`, { before });
  await app.button(/^Load from/).click();
  await expect(app.page.getByRole("alert")).toContainText("stopped answering");
  await expect(app.button("Try again")).toBeVisible();
  expect(app.page.url()).toContain("src=");
  await silent.close();
});

test("a redirect is followed within the approved host, and never to another @firefox", async ({ visit, site, tolerated }) => {
  let strays = 0;
  const stranger = await serve((_, response) => {
    strays += 1;
    response.writeHead(200, OPEN_TO_ALL).end(LOG.buffer);
  });
  const approved = await serve((request, response) => {
    const target = { "/moved.txt": "/812.txt", "/away.txt": `${stranger.url}812.txt` }[request.url];
    if (target) response.writeHead(302, { ...OPEN_TO_ALL, Location: target }).end();
    else response.writeHead(200, OPEN_TO_ALL).end(LOG.buffer);
  });
  tolerated.push(new RegExp(approved.url), new RegExp(stranger.url), /connect-src/, /Failed to load resource/);
  const open = async (name) => {
    const app = await visit(`${site.url}#src=${approved.url}${name}`);
    await app.button(/^Load from/).click();
    return app;
  };
  await (await open("moved.txt")).shows("3 of 3");
  await expect((await open("away.txt")).page.getByRole("alert")).toContainText("redirect");
  expect(strays).toBe(0);
  await Promise.all([stranger.close(), approved.close()]);
});
