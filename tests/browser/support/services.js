// Stand-ins for the APIs of GitHub, GitLab, Jenkins and Buildbot, on loopback. They follow each
// service's paths, paging and CORS headers, and all serve the same made-up commits.

import { serve } from "./site.js";

const FAILURE = "Building\nsrc/file7.c:2:5: error: use of undeclared identifier 'token_count'\nFinished: FAILURE\n";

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

/**
 * Run 41 is the last green one before 42, which fails on Windows.
 * @param {number} number
 */
const run = (number) => ({
  id: number,
  run_number: number,
  run_attempt: 1,
  workflow_id: 3,
  check_suite_id: 77,
  event: "push",
  head_branch: "main",
  head_sha: hash(number === 42 ? 8 : 0),
  conclusion: number === 42 ? "failure" : "success",
  created_at: "2025-01-02T12:00:00Z",
});

/**
 * Pipeline 41 already had one of the two failures of 42.
 * @param {number} id
 */
const pipeline = (id) => ({ id, ref: "main", sha: hash(id === 42 ? 8 : 0), status: "failed", created_at: "2025-01-02T12:00:00Z" });

/** @param {string} name */
const failedTest = (name) => ({ status: "failed", classname: "Lexer", name, system_output: `${name}: expected 2, got 1` });

/** @type {[RegExp, (url: URL, number: number) => Answer][]} */
const ROUTES = [
  [/\/repos\/o\/r\/compare\/v1\.\.\.v2$/, (url) => page(url, upTo(230).map(onGitHub), (commits) => ({ total_commits: 230, commits }))],
  [/\/repos\/o\/r\/pulls\/5\/commits$/, (url) => page(url, upTo(8).map(onGitHub))],
  [/\/repos\/o\/r\/commits\/c(\d+)e+$/, (_, number) => ({ body: { ...onGitHub(number), files: [{ filename: `src/file${number}.c`, status: "modified", patch: patch(number) }] } })],
  [/\/repos\/o\/r\/actions\/runs\/42$/, () => ({ body: run(42) })],
  [/\/repos\/o\/r\/actions\/runs\/(\d+)\/jobs$/, (_, number) => ({
    body: { jobs: [{ id: 1, name: "build (ubuntu)", conclusion: "success" }, { id: 2, name: "build (windows)", conclusion: run(number).conclusion }] },
  })],
  [/\/repos\/o\/r\/actions\/workflows\/3\/runs$/, () => ({ body: { workflow_runs: [run(41)] } })],
  [/\/repos\/o\/r\/compare\/c0e+\.\.\.c8e+$/, () => ({ body: { status: "ahead", total_commits: 8, commits: upTo(8).map(onGitHub) } })],
  [/\/repos\/o\/r\/check-runs\/2\/annotations$/, () => ({
    body: [{ annotation_level: "failure", path: "src/file7.c", start_line: 2, message: "use of undeclared identifier 'token_count'" }],
  })],
  [/\/projects\/g%2Fp\/pipelines\/42$/, () => ({ body: pipeline(42) })],
  [/\/projects\/g%2Fp\/pipelines$/, () => ({ body: [pipeline(42), pipeline(41)] })],
  [/\/projects\/g%2Fp\/pipelines\/\d+\/bridges$/, () => ({ body: [] })],
  [/\/projects\/g%2Fp\/pipelines\/(\d+)\/jobs$/, (_, id) => ({ body: [{ id, name: "test", status: "failed" }] })],
  [/\/projects\/g%2Fp\/pipelines\/(\d+)\/test_report$/, (_, id) => ({
    body: { test_suites: [{ name: "test", test_cases: (id === 42 ? ["skipsComments", "countsTokens"] : ["skipsComments"]).map(failedTest) }] },
  })],
  [/\/projects\/g%2Fp\/repository\/compare$/, (url) => ({ body: { commits: upTo(8).map((number) => onGitLab(number, url.origin)) } })],
  [/\/projects\/g%2Fp\/repository\/merge_base$/, () => ({ body: { id: hash(0) } })],
  [/\/projects\/g%2Fp\/merge_requests\/5\/commits$/, (url) => page(url, upTo(120).reverse().map((number) => onGitLab(number, url.origin)))],
  [/\/projects\/g%2Fp\/repository\/commits\/c(\d+)e+$/, (url, number) => ({ body: onGitLab(number, url.origin) })],
  [/\/projects\/g%2Fp\/repository\/commits\/c(\d+)e+\/diff$/, (url, number) => page(url, [{ old_path: `src/file${number}.c`, new_path: `src/file${number}.c`, diff: patch(number) }])],
  // Build 810 passed, 811 has the changes, and 812 is a re-run with none.
  [/\/job\/app\/(81[012])\/api\/json$/, (_, build) => ({
    body: {
      _class: "hudson.model.FreeStyleBuild",
      number: build,
      result: build === 810 ? "SUCCESS" : "FAILURE",
      actions: [{ remoteUrls: ["https://github.com/o/r.git"] }],
      changeSet: { items: upTo(build === 811 ? 8 : 0).map((number) => ({ commitId: hash(number), comment: `Change ${number}\n`, affectedPaths: [`src/file${number}.c`] })) },
    },
  })],
  [/\/job\/app\/(81[012])\/consoleText$/, (_, build) => ({ body: build === 810 ? "Building\nFinished: SUCCESS\n" : FAILURE })],
  [/\/api\/v2\/builders\/3\/builds\/812$|\/api\/v2\/buildrequests\/70\/builds$/, () => ({ body: { builds: [{ builderid: 3, buildid: 44, number: 812, results: 2 }] } })],
  [/\/api\/v2\/builders\/3\/builds$/, () => ({ body: { builds: [{ builderid: 3, buildid: 43, number: 811, results: 0 }] } })],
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
