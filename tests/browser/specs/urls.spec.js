// Loading from a URL, against stand-ins for the services.

import { hash, serveServices, standInForPublicHosts } from "../support/services.js";
import { test as base, expect } from "../support/test.js";

/** @typedef {import("../support/app.js").App} App */

const test = base.extend(
  /** @type {import("@playwright/test").Fixtures<{ services: Awaited<ReturnType<typeof serveServices>> }, {}, { tolerated: RegExp[] }>} */ ({
    services: async ({ tolerated }, use) => {
      const services = await serveServices();
      tolerated.push(new RegExp(services.url), /asked for https:\/\/api\.github\.com\//, /Failed to load resource/);
      await use(services);
      await services.close();
    },
  }),
);

/**
 * @param {App} app
 * @param {string} url
 */
async function pasteAndApprove(app, url, host = new URL(url).host) {
  await app.paste({ "text/plain": url });
  await app.button(`Load from ${host}`).click();
}

/** @param {App} app */
const failurePanel = (app) => app.page.getByRole("region", { name: "Failure" });

test("a pasted comparison is loaded after one click, through all its pages, and is shared by its URL", async ({ app, visit, services }) => {
  await standInForPublicHosts(app.page, services);
  await app.paste({ "text/plain": "https://github.com/o/r/compare/v1...v2\n" });
  await expect(app.button("Load from api.github.com")).toBeFocused();
  expect(services.requests).toEqual([]);
  await app.press("Enter");
  await app.shows("230 of 230");
  expect(services.requests).toHaveLength(3);
  await app.row(/^Change 1$/).getByRole("button", { name: "Actions" }).click();
  await expect(app.page.locator(`a[href="https://github.com/o/r/commit/${hash(1)}"]`).first()).toBeVisible();

  await app.search("Change 22", "12 of 230");
  const link = await app.share();
  expect(link).toContain("src=https://github.com/o/r/compare/v1...v2");
  const other = await visit(link, { beside: app });
  await other.button("Load from api.github.com").click();
  await other.shows("12 of 230");
});

test("a URL can be typed into the empty page without its scheme, and Back undoes loading it @firefox", async ({ app, services }) => {
  const field = app.page.getByRole("textbox", { name: "URL" });
  await field.fill("no such thing");
  await field.press("Enter");
  await expect(app.page.getByText("Give a URL")).toBeVisible();
  await field.fill(`${new URL(services.url).host}/g/p/-/merge_requests/5`);
  await field.press("Enter");
  await app.button(/^Load from/).click();
  await app.shows("120 of 120");
  await expect(app.subjects.first()).toHaveText("Change 1");
  await expect.poll(() => app.page.url()).toContain("src=");
  await app.page.evaluate(() => history.back());
  await expect(field).toBeVisible();
});

test("a URL that is declined sends nothing, and one that is loaded again replaces its earlier list", async ({ app, services }) => {
  const url = `${services.url}o/r/pull/5`;
  await app.tryExample();
  await app.paste({ "text/plain": `${services.url}o/r/compare/v1...v2` });
  await app.button("Not now").click();

  await pasteAndApprove(app, url);
  await app.search('file:"r #5"', "8 of 30");
  expect(services.requests.filter((request) => request.includes("compare"))).toEqual([]);
  services.intercept = () => ({ body: [{ sha: hash(9), commit: { message: "Squashed" } }] });
  await pasteAndApprove(app, url);
  await expect(app.subjects).toHaveText(["Squashed"]);
});

test("paging shows its progress, and Cancel stops it", async ({ app, services }) => {
  services.intercept = (url) => (url.searchParams.get("page") === "2" ? new Promise(() => {}) : undefined);
  await pasteAndApprove(app, `${services.url}o/r/compare/v1...v2`);
  await expect(app.page.getByText("Fetched 100 of 230 commits")).toBeVisible();
  await expect.poll(() => services.requests.length).toBe(2);
  await app.button("Cancel").click();
  await app.tryExample();
  expect(services.requests).toHaveLength(2);
  await expect(app.page.getByRole("alert")).toHaveCount(0);
});

test("a rate limit keeps the pages so far, says when it ends, and can be tried again", async ({ app, services }) => {
  const headers = { "X-RateLimit-Remaining": "0", "X-RateLimit-Reset": `${Math.floor(Date.now() / 1000) + 600}` };
  services.intercept = (url) => (url.searchParams.get("page") === "3" ? { status: 403, headers } : undefined);
  await pasteAndApprove(app, `${services.url}o/r/compare/v1...v2`);
  await app.shows("200 of 200");
  await expect(app.page.getByRole("alert")).toContainText(/rate limit.*ends in (9|10) minutes.*GH_HOST=\S+ gh api --paginate '\S+repos\/o\/r\/compare\/v1\.\.\.v2/);
  services.intercept = () => undefined;
  await app.button("Try again").click();
  await app.shows("230 of 230");
  await expect(app.page.locator(".notice")).toHaveCount(0);
});

test("a Jenkins that doesn't allow CORS gives the curl commands for the changes and the log", async ({ app, services }) => {
  services.allowsCors = false;
  await pasteAndApprove(app, `${services.url}job/app/812/`);
  const refusal = app.page.getByRole("alert");
  await expect(refusal).toContainText("(CORS)");
  await expect(refusal.locator("code")).toHaveText([/^curl .*812\/api\/json .*812\/consoleText$/, /^curl .* --user USER /, /^changeline open /]);
});

test("a 403 from the page's own site says to log in", async ({ app, site, tolerated }) => {
  tolerated.push(/Failed to load resource/);
  await app.page.route("**/job/**", (route) => route.fulfill({ status: 403 }));
  await app.paste({ "text/plain": `${site.url}job/app/812/` });
  await expect(app.page.getByRole("alert")).toContainText("HTTP 403. Log in to this site");
});

for (const [service, path] of [["Jenkins", "job/app/812/changes"], ["Buildbot", "#/builders/3/builds/812"], ["requested Buildbot", "#/buildrequests/70"]]) {
  test(`a ${service} build brings its log as the failure, also in a link and after a reload`, async ({ app, visit, services }) => {
    await pasteAndApprove(app, services.url + path);
    await app.shows("8 of 8");
    await expect(failurePanel(app)).toContainText("undeclared identifier 'token_count'");
    await expect.poll(() => app.page.url()).toContain("logsrc=");

    const other = await visit(app.page.url());
    for (const arrive of [async () => {}, () => other.page.reload()]) {
      await arrive();
      await other.button(/^Load from/).click();
      await other.shows("8 of 8");
      await expect(failurePanel(other)).toContainText("token_count");
    }
  });
}

test("a re-run of a red Jenkins build lists the commits since the last green one, and says why", async ({ app, services }) => {
  await pasteAndApprove(app, `${services.url}job/app/812/`);
  await app.shows("8 of 8");
  await expect(app.notices).toContainText("after build #810, the last that passed, up to build #811");
  await expect(app.subjects.first()).toHaveText("Change 7");
});

test("a run of GitHub Actions brings its range and its annotations, and says how to get its logs", async ({ app, services }) => {
  await standInForPublicHosts(app.page, services);
  await pasteAndApprove(app, "https://github.com/o/r/actions/runs/42", "api.github.com");
  await app.shows("8 of 8");
  await expect(failurePanel(app)).toContainText("undeclared identifier 'token_count'");
  await expect(failurePanel(app)).toContainText("only on Windows");
  await expect(app.page.getByText("only the annotations")).toBeVisible();
  await expect(app.page.getByRole("link", { name: "Download the logs" })).toHaveAttribute("href", "https://github.com/o/r/suites/77/logs?attempt=1");
  await expect(app.page.getByRole("alert")).toHaveCount(0);
  await app.page.getByText("Get them in a terminal").click();
  await expect(app.page.locator(".refusal code:visible")).toHaveText([/^gh api .*actions\/runs\/42\/logs > logs\.zip$/, /^changeline open /]);
  await expect(app.button("Try again")).toHaveCount(0);
});

test("a link to a GitLab pipeline brings back its test report and its baseline, with no more calls than the first load", async ({ app, visit, services }) => {
  await pasteAndApprove(app, `${services.url}g/p/-/pipelines/42`);
  await expect(failurePanel(app)).toContainText("countsTokens");
  await expect.poll(() => app.page.url()).toContain("logsrc=");
  const calls = services.requests.splice(0);

  const other = await visit(app.page.url());
  await other.button(/^Load from/).click();
  await other.shows("8 of 8");
  await expect(failurePanel(other)).toContainText(/already failing/i);
  expect(services.requests).toEqual(calls);
});

test("a link to a build on the page's own site loads its changes and its log with no click", async ({ visit, site, services }) => {
  for (const path of [810, 811, 812].flatMap((build) => [`job/app/${build}/api/json`, `job/app/${build}/consoleText`])) {
    site.files.set(path, (await services.answer(new URL(path, services.url))).body);
  }
  const app = await visit(`${site.url}#src=job/app/812/&q=Change+7`);
  await app.shows("1 of 8");
  await expect(failurePanel(app)).toContainText("token_count");
});

test("a log that is refused leaves the changes loaded, and the dialog for logs takes a URL", async ({ app, services }) => {
  services.intercept = (url) => (url.pathname.endsWith("consoleText") ? { status: 403 } : undefined);
  await pasteAndApprove(app, `${services.url}job/app/812/`);
  await app.shows("8 of 8");
  await expect(app.page.getByRole("alert")).toContainText(/Log from .*wants a login/);

  await app.button("Find the culprit").click();
  await app.dialog.getByRole("textbox", { name: "Log" }).fill(`${services.url}api/v2/logs/9/raw`);
  await app.button("Find suspects").click();
  await app.button(/^Load from/).click();
  await expect(failurePanel(app)).toContainText("token_count");
});

test("a commit's diff is fetched on request from a self-hosted GitLab, which its hash links to", async ({ app, services }) => {
  await pasteAndApprove(app, `${services.url}g/p/-/merge_requests/5`);
  await app.shows("120 of 120");
  await app.row(/^Change 7$/).getByRole("button", { name: "Actions" }).click();
  await expect(app.page.locator(`a[href="${services.url}g/p/-/commit/${hash(7)}"]`).first()).toBeVisible();
  await app.button(`Load diff from ${new URL(services.url).host}`).click();
  await expect(app.row(/^Change 7$/)).toContainText("file7.c");
  await expect(app.button(/^Load diff/)).toHaveCount(0);
  await app.search("added:token_count", "1 of 120");
});

test("the top suspects' diffs are fetched with one click that names the repository's host", async ({ app, services }) => {
  await standInForPublicHosts(app.page, services);
  await pasteAndApprove(app, `${services.url}job/app/812/`);
  await app.button("Load 8 diffs from api.github.com").click();
  await expect(app.button(/^Load \d/)).toHaveCount(0);
  await expect(app.subjects.first()).toHaveText("Change 7");
  await app.search("added:step", "7 of 8");
});

test("a comparison whose second page fails stays incomplete beside the count and in Recent", async ({ app, services }) => {
  await standInForPublicHosts(app.page, services);
  services.intercept = (url) => (url.searchParams.get("page") === "2" ? { status: 500 } : undefined);
  await pasteAndApprove(app, "https://github.com/o/r/compare/v1...v2", "api.github.com");
  await app.shows("100 of 100");
  await expect(app.notices).toContainText("only the oldest 100 of 230 commits, and lacks the newest");
  await expect(app.page.getByRole("banner").getByRole("button", { name: "incomplete" })).toBeVisible();
  await app.page.getByRole("link", { name: "changeline" }).click();
  await expect(app.page.locator(".recent")).toContainText("100 commits, incomplete");
});
