import { makeCheckout } from "../support/checkout.js";
import { firstScreenFiles, gzippedBytes } from "../support/download.js";
import { gitLog } from "../support/inputs.js";
import { changesPages, expect, test } from "../support/test.js";

/** Opens the page with only the first screen's files. The function that it gives lets the others through. */
async function visitSlowly(visit, site) {
  const app = await visit("about:blank");
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const counted = ["", ...firstScreenFiles()].map((name) => site.url + name);
  await app.page.route((url) => !counted.includes(url.href), (route) => released.then(() => route.continue()));
  await app.page.goto(site.url);
  await expect(app.button("Choose files")).toBeVisible();
  return { app, release };
}

test("the first screen takes at most 250 KB, gzipped, and reads as the page that replaces it", async ({ visit, site }) => {
  const { app, release } = await visitSlowly(visit, site);
  expect(gzippedBytes(firstScreenFiles())).toBeLessThanOrEqual(250_000);
  const texts = () => app.page.locator(".welcome :is(h2, p, button)").allTextContents();
  const early = await texts();
  release();
  await app.hasStarted();
  await expect.poll(texts).toEqual(expect.arrayContaining(early));
});

const LOG = gitLog("log", ["Fix a crash"]);

for (const [what, act, subject] of [
  ["a chosen file", chooseLog, "Fix a crash"],
  ["a chosen repository", chooseRepository, "Add the docs"],
  ["a paste", (app) => app.page.evaluate(send, ["paste", LOG.buffer.toString()]), "Fix a crash"],
  ["a drop", (app) => app.page.evaluate(send, ["drop", LOG.buffer.toString()]), "Fix a crash"],
]) {
  test(`${what} on the first screen is loaded once the rest has arrived`, async ({ visit, site }) => {
    const { app, release } = await visitSlowly(visit, site);
    await act(app);
    await expect(app.page.getByText("Loading…")).toBeVisible();
    release();
    await expect(app.subjects.first()).toHaveText(subject);
    await expect(app.notices).toBeEmpty();
  });
}

async function chooseLog(app) {
  const [chooser] = await Promise.all([app.page.waitForEvent("filechooser"), app.button("Choose files").click()]);
  await chooser.setFiles(LOG);
}

async function chooseRepository(app) {
  const [chooser] = await Promise.all([app.page.waitForEvent("filechooser"), app.button("Choose a repository").click()]);
  await chooser.setFiles(makeCheckout(test.info().outputDir).folder);
}

/** Runs in the page. */
function send([type, text]) {
  const data = new DataTransfer();
  if (type === "paste") data.setData("text/plain", text);
  else data.items.add(new File([text], "log"));
  const event = type === "paste" ? new ClipboardEvent(type, { clipboardData: data, bubbles: true }) : new DragEvent(type, { dataTransfer: data, bubbles: true });
  document.body.dispatchEvent(event);
}

test("all that the page asks for to show a dropped git log takes at most 3 MB, gzipped", async ({ app, site }) => {
  await app.drop([LOG]);
  await app.search("crash", "1 of 1");
  const asked = site.requests.map((request) => request.split("?")[0]);
  expect(asked).toContain("worker_bg.wasm");
  expect(gzippedBytes([...new Set(asked)])).toBeLessThanOrEqual(3_000_000);
});

const WEIGHTS = "boundary/weights.bin";
const isForWeights = (request) => request.startsWith(WEIGHTS);

test("the boundary model is downloaded once, and only for text with no separators @firefox", async ({ app, site }) => {
  await app.choose(gitLog("log", ["Fix a crash"]));
  await app.shows("1 of 1");
  expect(site.requests.filter(isForWeights)).toEqual([]);
  await app.choose(changesPages());
  await app.shows("15 of 15");
  expect(site.requests.filter(isForWeights)).toHaveLength(1);
});

test("if the boundary model can't be downloaded, a notice says so and the next try works", async ({ app, site }) => {
  site.files.set(WEIGHTS, "<html>Log in</html>");
  await app.choose(changesPages()[0]);
  await expect(app.page.getByRole("alert")).toHaveText(/monday\.txt.*couldn't be downloaded/);
  site.files.delete(WEIGHTS);
  await app.choose(changesPages()[0]);
  await app.shows("6 of 6");
});
