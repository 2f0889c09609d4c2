import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { commit, file, gitLog } from "../support/inputs.js";
import { DIST } from "../support/site.js";
import { expect, test } from "../support/test.js";

test("markup in a message, an author or a file's name stays text @firefox", async ({ app }) => {
  const markup = '<script>alert(1)</script> <img src="x" onerror="alert(2)"> [click](javascript:alert(3)) ![i](https://example.org/i.png)';
  await app.choose(file("<img src=x>.txt", commit(0, `${markup}\n\n${markup}\n\nLink: data:text/html,x`, { author: "&lt;b&gt;" })));
  await app.open("script");
  await expect(app.subjects).toHaveText([markup]);
  await expect(app.rows.locator(".prose")).toHaveText(markup);
  await expect(app.page.locator("#app :is(script, img)")).toHaveCount(0);
  expect(await app.page.locator("a:not(.header a)").evaluateAll((links) => [...new Set(links.map((link) => link.href))])).toEqual(["https://example.org/i.png"]);
});

test("control and direction characters are shown, and so can't disguise text", async ({ app }) => {
  await app.choose(gitLog("log\u202e.txt", ["[a\u202eb] Fix \u202etxt.exe\n\nRing \u0007 \u2066here\n\nAcked-by: \u202eA"]));
  await app.open("Fix");
  const text = await app.page.evaluate(() => document.title + document.body.textContent);
  expect(text).toContain("txt.exe");
  expect([..."\u202e\u2066\u0007"].filter((character) => text.includes(character))).toEqual([]);
});

test("the Content-Security-Policy stops an inline script", async ({ app, tolerated }) => {
  tolerated.push(/violate/);
  const ran = await app.page.evaluate(() => {
    document.body.append(Object.assign(document.createElement("script"), { textContent: "window.ran = true" }));
    return "ran" in window;
  });
  expect(ran).toBe(false);
});

for (const [how, ending] of [["throws", "setTimeout(() => { throw new Error('out of memory'); })"], ["vanishes", "setTimeout(close)"]]) {
  test(`a worker that ${how} is replaced, with the files and the view`, async ({ app, tolerated }) => {
    tolerated.push(/out of memory/);
    await app.tryExample();
    await app.search("[X86]", "4 of 22");
    await app.page.workers()[0].evaluate(ending);
    await expect(app.notices).toContainText("has been restarted");
    await app.shows("4 of 22");
    await app.search("[ARM]", "3 of 22");
  });
}

test("the worker's files are asked for by build, and one of another build is refused", async ({ app, visit, site }) => {
  await app.tryExample();
  const asked = site.requests.filter((url) => url.startsWith("worker"));
  expect(asked.map((url) => url.replace(/\?\w{8,}$/, "?build"))).toEqual(["worker-start.js?build", "worker.js?build", "worker_bg.wasm?build"]);

  const build = asked[0].split("?")[1];
  const wasm = readFileSync(join(DIST, "worker_bg.wasm"), "latin1");
  site.files.set("worker_bg.wasm", Buffer.from(wasm.replaceAll(build, "0".repeat(build.length)), "latin1"));
  await expect((await visit()).page.getByRole("alert")).toContainText("Reload the page");
});

for (const [lack, before] of [
  ["WebAssembly, which", () => delete window.WebAssembly],
  ["WebAssembly SIMD", () => (WebAssembly.validate = () => false)],
  ["popovers", () => delete HTMLElement.prototype.popover],
]) {
  test(`a browser is told that it needs ${lack.split(",")[0]}`, async ({ visit, site }) => {
    await expect((await visit(site.url, { before })).page.locator("#app")).toContainText(`needs ${lack}`);
  });
}

test("opened as a file, the page says how to serve it @firefox", async ({ visit, tolerated }) => {
  tolerated.push(/CORS|Failed to load resource|Cross-Origin|Module source URI/);
  const app = await visit(pathToFileURL(join(DIST, "index.html")).href);
  await expect(app.page.locator("#app")).toContainText("Serve its folder");
});
