import { allFiles, firstScreenFiles, gzippedBytes } from "../support/download.js";
import { gitLog } from "../support/inputs.js";
import { changesPages, expect, test } from "../support/test.js";

test("the first screen takes at most 250 KB, gzipped", async ({ visit, site }) => {
  // The screen has to appear with nothing but the files that are counted.
  const counted = firstScreenFiles();
  for (const name of allFiles().filter((name) => !counted.includes(name))) site.files.set(name, "/* withheld */");
  const app = await visit();
  await expect(app.button("Try an example")).toBeVisible();
  expect(gzippedBytes(counted)).toBeLessThanOrEqual(250_000);
});

test("the whole site takes at most 2.5 MB, gzipped", () => {
  expect(gzippedBytes(allFiles())).toBeLessThanOrEqual(2_500_000);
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
