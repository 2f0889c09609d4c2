import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { gitLog, hash, times } from "../support/inputs.js";
import { CHANGELINE, ROOT, serve } from "../support/site.js";
import { expect, test } from "../support/test.js";

const LOG = gitLog("build-812.txt", ["[X86] Third\n\nBody", "[ARM] Second\n\nBody", "[X86] First\n\nBody"]);

test("a link with only the matches says that it is an excerpt", async ({ app, visit }) => {
  await app.choose(LOG);
  await app.search("[X86]", "2 of 3");
  const colleague = await visit(await app.share({ kind: "Matching commits only" }));
  await colleague.shows("2 of 2");
  await expect(colleague.notices).toContainText("excerpt");
});

test("a link with the view alone opens where the file is, and elsewhere asks for it @firefox", async ({ app, visit }) => {
  await app.choose(LOG);
  await app.search("[X86]", "2 of 3");
  await app.hasStored("files", 1);
  const link = await app.share({ kind: "View only" });
  expect(link).not.toContain("data=");
  await (await visit(link, { beside: app })).shows("2 of 3");

  const colleague = await visit(link);
  await expect(colleague.notices).toContainText("build-812.txt");
  await colleague.choose({ ...LOG, name: "renamed.txt" });
  await colleague.shows("2 of 3");
  await expect(colleague.notices).toBeEmpty();

  const other = await visit(link);
  await expect(other.notices).toContainText("build-812.txt");
  await other.choose(gitLog("build-812.txt", ["[X86] Another", "Unrelated"]));
  await other.shows("1 of 2");
  await expect(other.notices).toContainText("different file");
});

test("the address holds the view alone, and tells a stranger about Share", async ({ app, visit }) => {
  await app.choose(LOG);
  const address = await app.address(/&f=/);
  expect(address).not.toContain("data=");
  await expect((await visit(address)).notices).toContainText(/build-812.txt.*press Share/);
});

test("a checkbox in Share puts commit text in the address, and is remembered", async ({ app, visit, site }) => {
  await app.choose(LOG);
  await app.openShare();
  await app.dialog.getByRole("checkbox", { name: "Keep the commits in the address bar" }).check();
  await (await visit(await app.address(/&data=/))).shows("3 of 3");
  const later = await visit(site.url, { beside: app });
  await later.tryExample();
  await later.address(/&data=/);
});

test("a link to one commit opens it and scrolls to it", async ({ app, visit }) => {
  await app.choose(gitLog("log", times(200, (index) => `Change ${index}\n\nBody ${index}`)));
  await app.shows("200 of 200");
  await app.press("G");
  await app.open("Change 190");
  await app.button("Get link").click();
  const colleague = await visit(await app.takeLink());
  await expect(colleague.row("Change 190").getByText("Body 190")).toBeInViewport();
});

test("a link from the command line opens", async ({ visit, site }) => {
  const link = execFileSync(CHANGELINE, ["link", "-q", "[ARM]", "--base", site.url], { input: LOG.buffer, encoding: "utf8" });
  await expect((await visit(link.trim())).subjects).toHaveText(["Second"]);
});

test("the sample link of version 1 opens", async ({ visit, site }) => {
  const sample = readFileSync(join(ROOT, "crates/engine/src/tests/samples/v1.link"), "utf8").trim();
  const app = await visit(`${site.url}#${sample}`);
  await expect(app.subjects).toHaveText(["Fix the shuffle", "Add a shuffle"]);
});

for (const [fault, spoil, message] of [
  ["cut short", (link) => link.slice(0, -40), /cut/],
  ["mangled", (link) => link.replace(/(data=.{60})..../, "$1AAAA"), /damaged|changed|mangled/],
  ["from a newer version", (link) => link.replace("#v=1", "#v=99"), /newer/],
]) {
  test(`a link that is ${fault} says so, and harms nothing`, async ({ app, visit }) => {
    await app.choose(LOG);
    await app.row("Second").getByRole("button", { name: "Star" }).click();
    await app.hasStored("marks", 1);
    const spoilt = await visit(spoil(await app.share()), { beside: app });
    await expect(spoilt.page.getByRole("alert")).toHaveText(message);
    await spoilt.button("build-812.txt").click();
    await spoilt.search("is:starred", "1 of 3");
  });
}

test("a sender's marks are added to the receiver's, and replace none", async ({ app, visit, site }) => {
  await app.choose(LOG);
  await app.row("Second").getByRole("button", { name: "Star" }).click();
  await app.hasStored("marks", 1);
  const colleague = await visit(site.url);
  await colleague.choose(LOG);
  await colleague.row("Second").getByRole("button", { name: "Reviewed" }).click();
  await colleague.hasStored("marks", 1);

  const opened = await visit(await app.share({ withMarks: true }), { beside: colleague });
  const pressed = opened.page.locator(`[data-commit="${hash(1)}"] .row-controls [aria-pressed=true]`);
  await expect(opened.row("Second")).toContainText("★ sender");
  await expect(pressed).toHaveCount(1);
  await opened.button("Keep").click();
  await expect(pressed).toHaveCount(2);
});

test("a file on the page's own site is fetched at once", async ({ visit, site }) => {
  site.files.set("812.txt", LOG.buffer);
  const app = await visit(`${site.url}#src=812.txt&q=[ARM]`);
  await app.shows("1 of 3");
  await (await visit(await app.share({ kind: "By address" }))).shows("1 of 3");
});

test("another site is asked only after a click that names it, and gets no cookies @firefox", async ({ app, visit, site, tolerated }) => {
  const cookies = [];
  const other = await serve((request, response) => {
    cookies.push(request.headers.cookie);
    response.writeHead(200, { "Access-Control-Allow-Origin": "*" }).end(LOG.buffer);
  });
  tolerated.push(new RegExp(`asked for ${other.url}`));
  // Cookies go by host, whatever the port.
  await app.page.evaluate(() => (document.cookie = "login=secret; path=/"));
  const opened = await visit(`${site.url}#src=${other.url}812.txt`, { beside: app });
  const approve = opened.button(`Load from ${new URL(other.url).host}`);
  await approve.waitFor();
  expect(cookies).toEqual([]);
  await approve.click();
  await opened.shows("3 of 3");
  expect(cookies).toEqual([undefined]);
  await other.close();
});

for (const [fault, answer, advice] of [
  ["CORS", (response) => response.end(LOG.buffer), /CORS.*Access-Control-Allow-Origin/],
  ["HTTP", (response) => response.writeHead(404, { "Access-Control-Allow-Origin": "*" }).end(), /HTTP 404/],
  ["network", (response) => response.destroy(), /couldn't be reached/],
]) {
  test(`a ${fault} error gets its own advice`, async ({ visit, site, tolerated }) => {
    const other = await serve((_, response) => answer(response));
    tolerated.push(new RegExp(other.url), /Failed to load resource/);
    const app = await visit(`${site.url}#src=${other.url}812.txt`);
    await app.button(/^Load from/).click();
    await expect(app.page.getByRole("alert")).toHaveText(advice);
    await other.close();
  });
}

test("a link from this site or another is opened here when it is typed into the URL field or pasted", async ({ app, site }) => {
  await app.choose(gitLog("log.txt", ["Second", "First"]));
  await app.search("First", "1 of 2");
  const link = await app.share({ kind: "All commits" });
  const field = app.page.getByRole("textbox", { name: "URL" });
  await app.page.goto(`${site.url}#`);
  await field.fill(link.replace(site.url, "https://example.org/changeline/"));
  await field.press("Enter");
  await app.shows("1 of 2");
  await app.page.evaluate(() => history.back());
  await expect(field).toBeVisible();
  await app.paste({ "text/plain": link });
  await app.shows("1 of 2");
  await app.paste({ "text/plain": "https://example.org/builds/#src=812.txt" });
  await expect(app.notices).toContainText("https://example.org/builds/812.txt");
});
