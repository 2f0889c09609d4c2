// Stand-ins for the APIs of GitHub, GitLab, Jenkins and Buildbot, on loopback. They follow each
// service's paths, paging and CORS headers, and all serve the same made-up commits.

import { serve } from "./site.js";

export const FAILURE = "Building\nsrc/file7.c:2:5: error: use of undeclared identifier 'token_count'\nFinished: FAILURE\n";

/** @param {number} number */
export const hash = (number) => `c${number}`.padEnd(40, "e");

/** @param {number} count */
const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);

/** @param {number} number */
const patch = (number) => `@@ -1 +1,2 @@\n int main() {\n+    ${number === 7 ? "token_count" : `step${number}`}++;`;

/** @param {number} number */
const onGitHub = (number) => ({
  sha: hash(number),
  html_url: `https://github.com/o/r/commit/${hash(number)}`,
  parents: [{ sha: hash(number - 1) }],
  commit: { message: `Change ${number}`, author: { name: "A. Author", date: "2025-01-01T12:00:00Z" } },
});

/**
 * @param {number} number
 * @param {string} origin
 */
const onGitLab = (number, origin) => ({
  id: hash(number),
  web_url: `${origin}/g/p/-/commit/${hash(number)}`,
  parent_ids: [],
  message: `Change ${number}`,
  author_name: "A. Author",
});

/**
 * @typedef {object} Answer
 * @property {unknown} [body] Text is sent as it is, and anything else as JSON.
 * @property {number} [status]
 * @property {Record<string, string>} [headers]
 */

/**
 * @template Item
 * @param {URL} url
 * @param {Item[]} items
 * @param {(items: Item[]) => unknown} wrap
 * @returns {Answer}
 */
function page(url, items, wrap = (items) => items) {
  const [number, size] = [Number(url.searchParams.get("page") ?? 1), Math.min(100, Number(url.searchParams.get("per_page") ?? 30))];
  const next = new URL(url);
  next.searchParams.set("page", `${number + 1}`);
  return { body: wrap(items.slice((number - 1) * size, number * size)), headers: number * size < items.length ? { Link: `<${next}>; rel="next"` } : {} };
}

/** @type {[RegExp, (url: URL, number: number) => Answer][]} */
const ROUTES = [
  [/\/repos\/o\/r\/compare\/v1\.\.\.v2$/, (url) => page(url, upTo(230).map(onGitHub), (commits) => ({ total_commits: 230, commits }))],
  [/\/repos\/o\/r\/pulls\/5\/commits$/, (url) => page(url, upTo(8).map(onGitHub))],
  [/\/repos\/o\/r\/commits\/c(\d+)e+$/, (_, number) => ({ body: { ...onGitHub(number), files: [{ filename: `src/file${number}.c`, status: "modified", patch: patch(number) }] } })],
  [/\/projects\/g%2Fp\/merge_requests\/5\/commits$/, (url) => page(url, upTo(120).reverse().map((number) => onGitLab(number, url.origin)))],
  [/\/projects\/g%2Fp\/repository\/commits\/c(\d+)e+$/, (url, number) => ({ body: onGitLab(number, url.origin) })],
  [/\/projects\/g%2Fp\/repository\/commits\/c(\d+)e+\/diff$/, (url, number) => page(url, [{ old_path: `src/file${number}.c`, new_path: `src/file${number}.c`, diff: patch(number) }])],
  [/\/job\/app\/812\/api\/json$/, () => ({
    body: {
      _class: "hudson.model.FreeStyleBuild",
      number: 812,
      result: "FAILURE",
      actions: [{ remoteUrls: ["https://github.com/o/r.git"] }],
      changeSet: { items: upTo(8).map((number) => ({ commitId: hash(number), comment: `Change ${number}\n`, affectedPaths: [`src/file${number}.c`] })) },
    },
  })],
  [/\/job\/app\/812\/consoleText$/, () => ({ body: FAILURE })],
  [/\/api\/v2\/builders\/3\/builds\/812$/, () => ({ body: { builds: [{ builderid: 3, buildid: 44, results: 2 }] } })],
  [/\/api\/v2\/builders\/3\/builds\/812\/changes$/, () => ({
    body: { changes: upTo(8).reverse().map((number) => ({ changeid: number, revision: hash(number), comments: `Change ${number}`, files: [`src/file${number}.c`] })), meta: { total: 8 } },
  })],
  [/\/api\/v2\/builders\/3\/builds\/812\/steps$/, () => ({ body: { steps: [{ stepid: 1, number: 0, results: 0 }, { stepid: 2, number: 1, results: 2 }] } })],
  [/\/api\/v2\/steps\/2\/logs$/, () => ({ body: { logs: [{ logid: 9, name: "stdio", type: "s" }] } })],
  [/\/api\/v2\/logs\/9\/raw$/, () => ({ body: FAILURE })],
];

const CORS = { "Access-Control-Allow-Origin": "*", "Access-Control-Expose-Headers": "Link, X-RateLimit-Remaining, X-RateLimit-Reset" };

/**
 * @typedef {object} Services
 * @property {string[]} requests The path and query of each request.
 * @property {(url: URL) => Answer | Promise<Answer> | undefined} intercept May answer in the service's place.
 * @property {boolean} allowsCors
 * @property {(url: URL) => Promise<{ status: number, headers: Record<string, string>, body: string }>} answer
 */

/** @returns {Promise<import("./site.js").Server & Services>} */
export async function serveServices() {
  /** @type {Services} */
  const services = {
    requests: [],
    intercept: () => undefined,
    allowsCors: true,
    async answer(url) {
      services.requests.push(url.pathname + url.search);
      const [pattern, route] = ROUTES.find(([pattern]) => pattern.test(url.pathname)) ?? [];
      const usual = () => route?.(url, Number(pattern?.exec(url.pathname)?.[1])) ?? { status: 404 };
      const { status = 200, headers, body = "" } = (await services.intercept(url)) ?? usual();
      return { status, headers: { ...(services.allowsCors && CORS), ...headers }, body: typeof body === "string" ? body : JSON.stringify(body) };
    },
  };
  const server = await serve(async (request, response) => {
    const { status, headers, body } = await services.answer(new URL(request.url ?? "/", server.url));
    response.writeHead(status, headers).end(body);
  });
  return Object.assign(services, server);
}

/**
 * Answers every https request of the tab from the stand-ins, so that none reaches a real host.
 * @param {import("@playwright/test").Page} page
 * @param {Services} services
 */
export async function standInForPublicHosts(page, services) {
  await page.context().route(/^https:/, async (route) => route.fulfill(await services.answer(new URL(route.request().url()))));
}
